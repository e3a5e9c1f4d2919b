<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Paddle" width="480" height="360" background="#14141e"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <var name="score" value="0"/>
  <var name="over" value="0"/>

  <!-- Speeds are pixels a second. Change one and save: the game carries on with it. -->
  <rect id="ball" x="232" y="172" width="16" height="16" fill="#fad23c">
    <move vx="180" vy="180"/>
    <bounce off="paddle" edges="left top right"/>
  </rect>

  <rect id="paddle" x="200" y="330" width="80" height="12" fill="#e6e6e6">
    <steer speed="360" up="" down=""/>
    <stay/>
  </rect>

  <text x="12" y="8" fill="#e6e6e6">Score {score}</text>
  <text id="again" y="120" width="480" align="center" size="20" visible="false">
    Game over
    Space starts again
  </text>

  <on touch="ball" with="paddle">
    <add var="score" value="1"/>
    <sound src="../assets/sounds/blip.wav"/>
  </on>

  <on touch="ball" edges="left top right">
    <sound src="../assets/sounds/bounce.wav"/>
  </on>

  <on when="ball.top >= 360">
    <set var="over" value="1"/>
    <set node="ball" frozen="true"/>
    <set node="again" visible="true"/>
    <sound src="../assets/sounds/lose.wav"/>
  </on>

  <on key="Space, Pad A">
    <restart/>
  </on>
</scene>
