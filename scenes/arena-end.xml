<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Arena" width="960" height="544" background="#14101c"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <!-- arena-fight.xml carries these here. -->
  <var name="score" value="0"/>
  <var name="hp" value="0"/>

  <map src="arena.tmx" x="-288" y="-272" scale="2" opacity="0.3"/>
  <text id="won" y="150" width="960" align="center" size="56" bold="true" fill="#fad23c">The arena is clear</text>
  <text id="lost" y="150" width="960" align="center" size="56" bold="true" fill="#f06070">You have fallen</text>
  <text y="250" width="960" align="center" size="32">Score {score}</text>
  <text y="360" width="960" align="center" size="20" fill="#d8d0e8">Return fights again</text>

  <on start="true" if="hp > 0">
    <remove node="lost"/>
    <sound src="../assets/sounds/win.wav"/>
  </on>
  <on start="true" if="hp = 0">
    <remove node="won"/>
    <sound src="../assets/sounds/lose.wav"/>
  </on>
  <on key="Return, Pad Start"><go to="arena-fight.xml"/></on>
</scene>
