<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Summit" width="960" height="540"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <var name="hearts" value="3"/>
  <var name="coins" value="0"/>
  <var name="checkpoint" text="start"/>
  <var name="won" value="false"/>
  <action name="jump" keys="Space, Z, Pad A"/>
  <music src="../assets/summit/meadow.ogg" volume="0.5" if="map() = 'summit-1.tmx'"/>
  <music src="../assets/summit/cavern.ogg" volume="0.5" if="map() = 'summit-2.tmx'"/>
  <music src="../assets/summit/peak.ogg" volume="0.5" if="not won"/>

  <!-- Names such as ladder, spikes and exit are classes, given to tiles and objects in Tiled. -->
  <map id="level" src="summit-1.tmx"/>
  <shape of="plank" one-way="true"/>

  <template name="hero">
    <sprite src="../assets/summit/fox.png" frame-width="24" frame-height="24">
      <var name="stunned" value="false"/>
      <animation name="hurt" frames="15" if="stunned or hearts = 0"/>
      <animation name="cheer" frames="16 17" frame-time="300ms" if="won"/>
      <animation name="fall" frames="12" if="self.vy > 0 and not (self.grounded or self.climbing)"/>
      <animation name="idle" frames="0-3 0-3 4 1-3" frame-time="180ms"/>
      <animation name="walk" frames="5-10" frame-time="70ms"/>
      <animation name="jump" frames="11"/>
      <animation name="climb" frames="13 14" frame-time="150ms"/>
      <body x="7" y="9" width="10" height="15"/>
      <platformer speed="105" acceleration="900" gravity="900" jump-height="54" ladders="ladder" one-way="lift"
                  if="hearts > 0 and not (stunned or won)"/>
      <stay edges="left right"/>
      <face if="not stunned"/>
      <camera zoom="3" lag="120ms"/>
      <on when="self.vy below -150 and held(jump)"><sound src="../assets/summit/jump.ogg"/></on>

      <!-- Landing on an enemy beats it. Any other touch costs a heart and throws the fox back. -->
      <on touch="enemy" side="bottom" if="hearts > 0">
        <spawn template="puff" at="other"/> <remove node="other"/>
        <set vy="-240"/> <sound src="../assets/summit/stomp.ogg"/>
      </on>
      <on while="touching(self, enemy) or touching(self, spikes, 0, 1)" if="hearts > 0" cooldown="1.2s">
        <add var="hearts" value="-1"/> <sound src="../assets/summit/hurt.ogg"/>
        <set vx="if(self.flip-x, 200, -200)" vy="-200"/>
        <tween field="opacity" from="0.4" to="1" time="1.2s" ease="in"/>
        <set var="stunned" value="true"/> <wait time="300ms"/> <set var="stunned" value="false"/>
      </on>
      <on touch="pit"><set var="hearts" value="0"/></on>
    </sprite>
  </template>

  <!-- An <object> keeps the map's art, so one template serves beetles, toadstools and penguins. -->
  <template name="critter">
    <object tags="enemy" remember="false">
      <body x="2" y="5" width="12" height="11"/> <pace speed="24" direction="left"/> <face/>
    </object>
  </template>
  <template name="bat">
    <object tags="enemy" remember="false">
      <body x="3" y="4" width="10" height="8"/> <patrol path="0,56" speed="28"/>
    </object>
  </template>
  <template name="lift"><sprite src="../assets/summit/lift.png"><patrol speed="45"/></sprite></template>
  <template name="puff">
    <sprite src="../assets/summit/puff.png" frame-width="24" frame-time="60ms"><lifetime time="300ms"/></sprite>
  </template>
  <template name="coin" for="coin">
    <sprite src="../assets/summit/things.png" frame-width="16" frame-height="16" frames="6-9">
      <on touch="hero"><add var="coins" value="1"/> <sound src="../assets/summit/coin.ogg"/> <remove/></on>
    </sprite>
  </template>
  <template name="spring">
    <sprite src="../assets/summit/things.png" frame-width="16" frame-height="16">
      <animation name="rest" frames="10"/> <animation name="bounce" frames="11 12 10" loop="false"/>
      <body x="2" y="8" width="12" height="8"/>
      <on touch="hero">
        <set node="hero" vy="-460"/> <animate name="bounce"/> <sound src="../assets/summit/spring.ogg"/>
      </on>
    </sprite>
  </template>

  <!-- A campfire is a checkpoint. Death enters the same map again, where taken coins stay taken. -->
  <template name="camp">
    <sprite src="../assets/summit/campfire.png" frame-width="24">
      <animation name="lit" frames="1-4" if="checkpoint = self.name"/> <animation name="out" frames="0"/>
      <body y="-48" width="24" height="80"/>
      <on touch="hero" if="hearts > 0 and checkpoint != self.name">
        <set var="checkpoint" value="self.name"/> <set var="hearts" value="3"/>
        <sound src="../assets/summit/camp.ogg"/>
      </on>
    </sprite>
  </template>
  <on when="hearts = 0">
    <sound src="../assets/summit/fall.ogg"/> <tween node="curtain" field="opacity" to="1" time="1s" ease="in"/>
    <wait time="1s"/> <set var="hearts" value="3"/> <go map="{map()}" at="{checkpoint}"/>
  </on>

  <!-- An exit's property "to" names the next map. The scene's variables and the fox's come along. -->
  <on touch="hero" with="exit" if="hearts > 0">
    <set var="checkpoint" text="start"/> <set var="hero.stunned" value="false"/> <go map="{other.to}"/>
  </on>
  <on touch="hero" with="flag" if="not won">
    <set var="won" value="true"/> <remove node="enemy"/> <sound src="../assets/summit/fanfare.ogg"/>
  </on>

  <!-- The last map has an image layer named snow, which repeats every 160 pixels. -->
  <on start="true"><tween node="snow" field="y" by="160" time="8s" repeat="loop"/></on>

  <include src="summit-hud.xml" fixed="true" scale="3"/>
</scene>
