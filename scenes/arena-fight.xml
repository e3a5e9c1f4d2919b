<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Arena" width="960" height="544" background="#14101c"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <var name="score" value="0"/>
  <var name="hp" value="5"/>
  <music src="../assets/sounds/arena.ogg" volume="0.6"/>

  <action name="left" keys="Left, A, Pad Left, Pad Stick Left"/>
  <action name="right" keys="Right, D, Pad Right, Pad Stick Right"/>
  <action name="up" keys="Up, W, Pad Up, Pad Stick Up"/>
  <action name="down" keys="Down, S, Pad Down, Pad Stick Down"/>

  <!-- Each object in the map becomes the template that its class names. -->
  <map src="arena.tmx"/>

  <template name="hero">
    <sprite src="../assets/arena/hero.png" frame-width="16" frame-height="16">
      <animation name="idle" frames="0-3" frame-time="200ms"/>
      <animation name="walk" frames="4-7"/>
      <body shape="circle" x="3" y="4" width="10" height="10"/>
      <walk speed="95" acceleration="900"/>
      <face/>
      <camera zoom="2"/>

      <on hold="Space, Pad A, Mouse Left" cooldown="180ms">
        <spawn if="held(Mouse Left)" template="shot" at="self" toward="pointer"/>
        <spawn if="not held(Mouse Left)" template="shot" at="self" angle="self.heading"/>
      </on>

      <on every="100ms" if="touching(self, enemy)" cooldown="1s">
        <add var="hp" value="-1"/>
        <tween field="opacity" from="0.2" to="1" time="1s"/>
        <sound src="../assets/sounds/hurt.wav"/>
      </on>
    </sprite>
  </template>

  <!-- An object's properties override its variables: some slimes in the map have their own speed. -->
  <template name="slime">
    <sprite tags="enemy" src="../assets/arena/slime.png" frame-width="16" frame-time="150ms">
      <var name="speed" value="24"/>
      <var name="health" value="2"/>
      <body shape="circle" x="2" y="3" width="12" height="12"/>
      <chase target="hero" speed="speed"/>
      <block by="solid slime"/>
    </sprite>
  </template>

  <template name="bat">
    <sprite tags="enemy" src="../assets/arena/bat.png" frame-width="16">
      <var name="health" value="1"/>
      <body shape="circle" x="2" y="2" width="12" height="12"/>
      <chase target="hero" speed="42"/>
      <block by="bat"/>
      <face/>
    </sprite>
  </template>

  <template name="shot">
    <sprite src="../assets/arena/shot.png" frame-width="6">
      <move vx="300"/>
      <on start="true"><sound src="../assets/sounds/shoot.wav" volume="0.5"/></on>
      <on touch="solid"><remove/></on>
    </sprite>
  </template>

  <template name="puff">
    <sprite src="../assets/arena/puff.png" frame-width="16" frame-time="60ms" loop="false">
      <lifetime time="300ms"/>
    </sprite>
  </template>

  <on touch="enemy" with="shot">
    <remove node="other"/>
    <add var="self.health" value="-1"/>
    <tween field="opacity" from="0.3" to="1" time="200ms"/>
    <sound src="../assets/sounds/hit.wav"/>
    <spawn if="self.health = 0" template="puff" at="self"/>
    <add if="self.health = 0" var="score" value="10"/>
    <remove if="self.health = 0"/>
  </on>

  <on when="hp = 0 or count(enemy) = 0">
    <set node="hero enemy" frozen="true"/>
    <wait time="800ms"/>
    <go to="arena-end.xml" carry="score hp"/>
  </on>

  <group fixed="true" z="1">
    <rect width="960" height="36" fill="#14101cc0"/>
    <sprite src="../assets/arena/heart.png" x="12" y="10" scale="2"/>
    <text x="38" y="7" size="18" bold="true">{hp}</text>
    <text y="7" width="960" align="center" size="18" fill="#d8d0e8">Enemies {count(enemy)}</text>
    <text y="7" width="948" align="right" size="18" bold="true">Score {score}</text>
  </group>
</scene>
