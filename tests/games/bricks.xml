<scene version="1" title="Bricks" width="400" height="320" background="#14141e">
  <var name="score" value="0"/>
  <var name="lives" value="3"/>
  <var name="flying" value="0"/>
  <var name="wide" value="0"/>

  <template name="brick">
    <rect width="46" height="16">
      <var name="hits" value="1"/>
      <on touch="ball">
        <add var="hits" value="-1"/>
        <add var="score" value="10"/>
        <set fill="#756"/>
        <spawn template="pill" at="self" angle="90" speed="90" if="hits = 0 and random(1, 5) = 1"/>
        <remove if="hits = 0"/>
      </on>
    </rect>
  </template>
  <template name="pill">
    <rect width="20" height="8" fill="#4ef"><lifetime time="4s"/></rect>
  </template>

  <use template="brick" x="9" y="40" columns="8" gap="2" fill="#ccd"><var name="hits" value="2"/></use>
  <use template="brick" x="9" y="58" columns="8" gap="2" fill="#d44"/>
  <use template="brick" x="9" y="76" columns="8" gap="2" fill="#ec3"/>
  <use template="brick" x="9" y="94" columns="8" gap="2" fill="#5b5"/>

  <group id="play">
    <rect id="paddle" x="170" y="296" width="60" height="10">
      <steer speed="360" up="" down=""/>
      <stay/>
      <on touch="pill">
        <remove node="other"/>
        <set var="wide" value="1"/>
        <wait time="6s" renew="true"/>
        <set var="wide" value="0"/>
      </on>
      <on change="wide"><set x="self.center-x - (30 + 20 * wide)" width="60 + 40 * wide"/></on>
    </rect>
    <ellipse id="ball" x="195" y="285" width="10" height="10">
      <bounce off="paddle brick" edges="left top right"/>
      <on while="not flying"><place at="paddle" y="-11"/></on>
      <on key="Space" if="not flying"><set var="flying" value="1"/><place angle="-75" speed="200"/></on>
      <on touch="paddle">
        <place angle="-90 + 120 * (self.center-x - paddle.center-x) / paddle.width"
               speed="200 + 9 * sqrt(score)"/>
      </on>
      <on when="self.top > 320">
        <add var="lives" value="-1"/>
        <set var="flying" value="0"/>
        <set vx="0" vy="0"/>
      </on>
    </ellipse>
  </group>

  <text x="8" y="8">Score {score}</text>
  <text x="8" y="8" width="384" align="right">Lives {lives}</text>
  <text id="won" y="160" width="400" align="center" size="22" visible="false">You win! R to play again</text>
  <text id="lost" y="160" width="400" align="center" size="22" visible="false">Game over. R to try again</text>
  <on when="count(brick) = 0"><set node="won" visible="1"/><set node="play" frozen="1"/></on>
  <on when="lives = 0"><set node="lost" visible="1"/><set node="play" frozen="1"/></on>
  <on key="R"><restart/></on>
</scene>
