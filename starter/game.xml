<?xml version="1.0" encoding="UTF-8"?>
<!-- Leave the game running: each save of this file or of level.tmx shows at once.
     "man diorama-scene" lists all that a scene can hold. -->
<scene version="1" title="Hearts" width="960" height="576" background="#14101c"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <!-- Open this in Tiled. Each object there becomes the template that its class names. -->
  <map src="level.tmx"/>

  <template name="hero">
    <sprite src="../assets/arena/hero.png" frame-width="16" frame-height="16">
      <animation name="idle" frames="0-3" frame-time="200ms"/>
      <animation name="walk" frames="4-7"/>
      <body shape="circle" x="3" y="4" width="10" height="10"/>
      <!-- Try this first: make the speed 160, and save. -->
      <walk speed="80"/>
      <face/>
      <camera zoom="3"/>
    </sprite>
  </template>

  <template name="heart">
    <sprite src="../assets/arena/heart.png"/>
  </template>

  <template name="slime">
    <sprite src="../assets/arena/slime.png" frame-width="16" frame-time="150ms">
      <body shape="circle" x="2" y="3" width="12" height="12"/>
      <!-- Too easy? Widen the range. A negative speed makes them flee. -->
      <chase target="hero" speed="24" range="90"/>
      <block by="solid slime"/>
    </sprite>
  </template>

  <!-- A rule is a trigger and its actions. Add <spawn template="slime" x="152" y="48"/> to this one. -->
  <on touch="hero" with="heart">
    <remove node="other"/>
    <sound src="../assets/sounds/eat.wav"/>
  </on>

  <on touch="hero" with="slime">
    <set node="hero slime" frozen="true"/>
    <sound src="../assets/sounds/hurt.wav"/>
    <wait time="1s"/>
    <restart/>
  </on>

  <on when="count(heart) = 0">
    <remove node="slime"/>
    <set node="won" visible="true"/>
    <sound src="../assets/sounds/win.wav"/>
  </on>

  <on key="Space, Pad A"><restart/></on>

  <group fixed="true" z="1">
    <rect width="960" height="36" fill="#14101cc0"/>
    <text x="12" y="7" size="18" bold="true">Hearts left: {count(heart)}</text>
    <text y="7" width="948" align="right" size="18" fill="#d8d0e8">Arrows walk. Space starts again.</text>
    <text id="won" y="200" width="960" align="center" size="56" bold="true" fill="#fad23c" visible="false">You win!</text>
  </group>
</scene>
