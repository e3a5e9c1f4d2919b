<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Lantern" game="diorama-lantern" width="960" height="540" background="#151226"
       font="../assets/lantern/letters.ttf"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <!-- The quest for the lantern goes from "lost" to "found" to "lit". Whatever has keep="true" is saved. -->
  <var name="quest" text="lost" keep="true"/>
  <var name="has-key" value="false" keep="true"/>
  <var name="speaker" text=""/>
  <var name="speech" text=""/>
  <action name="talk" keys="Space, Return, Pad A"/>
  <music src="../assets/lantern/cave.ogg" volume="0.6" if="contains(map(), 'cave')"/>
  <music src="../assets/lantern/village.ogg" volume="0.6"/>
  <on key="N"><restart forget="true"/></on>

  <!-- A door's properties name the next map, and the object there at which the hero arrives. -->
  <map src="lantern-village.tmx" keep="true"/>
  <on touch="hero" with="door"><go map="{other.to}" at="{other.arrive}"/></on>

  <!-- Of the hero and the Props layer, whatever stands further down is drawn in front. -->
  <sort nodes="Props hero"/>
  <template name="hero">
    <sprite src="../assets/lantern/hero.png" frame-width="16" frame-height="24" frame-time="130ms" facing="down">
      <animation name="idle-down" frames="0"/> <animation name="walk-down" frames="1-3 0"/>
      <animation name="idle-up" frames="4"/> <animation name="walk-up" frames="5-7 4"/>
      <animation name="idle-left" frames="8"/> <animation name="walk-left" frames="9-11 8"/>
      <animation name="idle-right" frames="12"/> <animation name="walk-right" frames="13-15 12"/>
      <body shape="circle" x="4" y="15" width="8" height="8"/>
      <walk speed="75"/>
      <camera zoom="3"/>
    </sprite>
  </template>

  <!-- A villager or a sign that the hero faces speaks its property "found" or "lit", or else "says". -->
  <on key="talk">
    <do each="talker" if="touching(hero, other, 12 * cos(hero.heading), 12 * sin(hero.heading))">
      <set var="speaker" value="other.name"/>
      <set var="speech" value="if(property(other, quest), property(other, quest), other.says)"/>
    </do>
  </on>

  <!-- The key lies in the cottage, and the gate bars the cave. -->
  <on touch="hero" with="key">
    <remove node="other"/>
    <set var="has-key" value="true"/>
    <set var="speech" value="other.says"/>
    <sound src="../assets/lantern/found.ogg"/>
  </on>
  <on touch="hero" with="gate">
    <do if="has-key">
      <remove node="other"/>
      <set var="has-key" value="false"/>
      <sound src="../assets/lantern/gate.ogg"/>
      <else><set var="speech" value="other.says"/></else>
    </do>
  </on>

  <!-- The map remembers what was removed from it, and its objects' variables. -->
  <template name="chest">
    <sprite tags="solid" src="../assets/lantern/chest.png" frame-width="16" frame-height="32">
      <var name="open" value="false"/>
      <animation name="open" frames="1" if="open"/>
      <animation name="shut" frames="0"/>
      <body x="1" y="22" width="14" height="9"/>
      <on key="talk" if="distance(self, hero) below 24">
        <set var="speech" value="if(open, self.empty, self.says)"/>
        <set if="not open" var="quest" text="found"/>
        <sound if="not open" src="../assets/lantern/found.ogg"/>
        <set var="open" value="true"/>
      </on>
    </sprite>
  </template>

  <!-- A grumble shoves the hero away, and then stops for breath. -->
  <template name="grumble">
    <sprite src="../assets/lantern/grumble.png" frame-width="24" frame-time="140ms">
      <body shape="circle" x="6" y="10" width="12" height="12"/>
      <chase target="hero" speed="40" range="130" around="solid"/>
      <on every="50ms" if="touching(self, hero)">
        <place node="hero" toward="self" speed="-360"/>
        <sound src="../assets/lantern/shove.ogg"/>
        <set frozen="true"/><wait time="1s"/><set frozen="false"/>
      </on>
    </sprite>
  </template>

  <!-- The ending: the village's Night layers fade in. -->
  <on touch="hero" with="Arch" if="quest = 'found'">
    <set var="quest" text="lit"/>
    <sound src="../assets/lantern/ending.ogg"/>
    <tween node="Night" field="opacity" to="1" time="2s"/>
    <wait time="3s"/>
    <set var="speaker" text="The End"/>
    <set var="speech" value="other.ending"/>
  </on>
  <on start="true" if="quest = 'lit'"><set node="Night" opacity="1"/></on>

  <group fixed="true" z="1">
    <sprite src="../assets/lantern/items.png" x="12" y="12" scale="3" frame-width="16"
            visible="has-key or quest = 'found'" frame="if(has-key, 0, 1)"/>
    <text id="help" y="9" width="945" align="right" outline="#2b2140" outline-width="2">
      Arrows walk · Space talks · N starts a new game
    </text>
    <on after="5s"><tween node="help" field="opacity" to="0" time="1s"/></on>
  </group>

  <!-- The dialogue box stops the game while there is a speech. A | in the speech begins a new page. -->
  <group id="dialogue" fixed="true" x="48" y="384" z="2" size="24" visible="speech">
    <var name="page" value="1"/>
    <pause if="speech"/>
    <sprite src="../assets/lantern/box.png" scale="3"/>
    <text x="30" y="15" fill="#ffd35c">{speaker}</text>
    <text id="words" x="30" y="51" width="804" fill="#fff8e6" reveal="50">{part(speech, page, '|')}</text>
    <sprite src="../assets/lantern/more.png" x="819" y="111" scale="3" frame-width="7" frame-time="300ms"
            visible="not words.typing"/>
    <on key="talk" if="speech">
      <do if="words.typing">
        <set var="words.typing" value="false"/>
        <else><add var="page" value="1"/> <sound src="../assets/lantern/page.ogg"/></else>
      </do>
      <do if="not part(speech, page, '|')">
        <set var="speech" text=""/> <set var="speaker" text=""/> <set var="page" value="1"/>
      </do>
    </on>
  </group>
</scene>
