<?xml version="1.0" encoding="UTF-8"?>
<!-- The title screen. The game is in arena-fight.xml, and its end in arena-end.xml. -->
<scene version="1" title="Arena" width="960" height="544" background="#14101c"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <map src="arena.tmx" x="-288" y="-272" scale="2" opacity="0.45"/>
  <sprite src="../assets/arena/logo.png" x="180" y="110" scale="3">
    <tween field="y" by="10" time="1.5s" ease="in-out" repeat="back-and-forth"/>
  </sprite>
  <text y="340" width="960" align="center" size="28" bold="true" fill="#fad23c">
    Space starts
    <tween field="opacity" to="0.4" time="700ms" repeat="back-and-forth"/>
  </text>
  <text y="450" width="960" align="center" size="18" fill="#d8d0e8">
    Arrows or WASD walk. Space shoots ahead, and the mouse shoots where it points.
  </text>

  <music src="../assets/sounds/arena.ogg" volume="0.4"/>
  <on key="Space, Pad A"><go to="arena-fight.xml"/></on>
</scene>
