// Runs inside Tiled, before the extension, and lets tiled_test.mjs act as its user. It notes each
// issue and dialog, and evaluates the code that the test leaves in the file "request".
(function (global) {
  const real = global.tiled;
  if (!real.mapEditor) return;
  const home = new Process().getEnv("HOME");
  // Like the issues in Tiled's view, these last until Tiled reloads its scripts.
  const user = { issues: new Map(), alerts: [], answer: "" };
  const report = (severity) => (text, activate) => {
    user.issues.set(`${severity}: ${text}`, activate);
    real[severity](text, activate);
  };
  const spy = {
    error: report("error"),
    warn: report("warn"),
    alert: (text) => user.alerts.push(text),
    prompt: () => user.answer,
  };
  for (const name in real)
    if (!(name in spy)) Object.defineProperty(spy, name, { get: () => real[name] });
  global.tiled = spy;

  function evaluate(code) {
    try {
      return { value: new Function("user", code)(user) };
    } catch (error) {
      return { error: `${error}\n${error.stack}` };
    }
  }

  // Scripts have no timer.
  (function serve() {
    if (File.exists(`${home}/request`)) {
      const request = new TextFile(`${home}/request`, TextFile.ReadOnly);
      const code = request.readAll();
      request.close();
      File.remove(`${home}/request`);
      const reply = new TextFile(`${home}/reply`, TextFile.WriteOnly);
      reply.write(JSON.stringify(evaluate(code)));
      reply.commit();
    } else {
      new Process().exec("sleep", ["0.02"]);
    }
    Qt.callLater(serve);
  })();
})(this);
