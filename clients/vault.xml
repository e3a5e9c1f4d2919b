<?xml version="1.0" encoding="UTF-8"?>
<!-- The looks of vault.py, which has the logic. Edit this while it runs. -->
<scene version="1" title="Vault" width="960" height="520" background="#14101c"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <var name="lives" value="3"/>
  <var name="crates" value="0"/>

  <map src="vault.tmx"/>

  <template name="coin">
    <sprite src="../assets/snake/body.png" width="10" height="10">
      <tween field="y" by="-2" time="500ms" ease="in-out" repeat="back-and-forth"/>
    </sprite>
  </template>

  <template name="slime">
    <sprite src="../assets/arena/slime.png" frame-width="16" frame-time="150ms">
      <body shape="circle" x="3" y="4" width="10" height="10"/>
    </sprite>
  </template>

  <template name="hero">
    <sprite src="../assets/arena/hero.png" frame-width="16" frame-height="16">
      <animation name="idle" frames="0-3" frame-time="200ms"/>
      <animation name="walk" frames="4-7"/>
      <body shape="circle" x="3" y="3" width="10" height="10"/>
      <walk speed="80"/>
      <face/>
    </sprite>
  </template>

  <!-- A rule with no actions is enough for the driver to hear of a touch. -->
  <on touch="hero" with="coin slime"/>

  <group fixed="true" z="1">
    <sprite src="../assets/arena/heart.png" x="14" y="492" scale="2"/>
    <text x="40" y="489" size="18" bold="true">{lives}</text>
    <sprite src="../assets/snake/body.png" x="80" y="492"/>
    <text x="104" y="489" size="18" bold="true">{count(coin)} left</text>
    <sprite src="../assets/arena/arena.png" x="196" y="492" frame-width="16" frame-height="16" frames="141"/>
    <text x="220" y="489" size="18" bold="true">{crates}</text>
    <text y="491" width="946" align="right" size="15" fill="#b8b0cc">Arrows walk. Space lifts a crate, or puts one down.</text>
    <group id="banner" y="180" visible="false">
      <rect width="960" height="120" fill="#14101ce0"/>
      <text id="verdict" y="18" width="960" align="center" size="40" bold="true" fill="#fad23c"/>
      <text y="76" width="960" align="center" size="18">Return starts again</text>
    </group>
  </group>
</scene>
