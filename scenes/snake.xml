<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Snake" width="848" height="496" background="#4a4560"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <var name="score" value="0"/>
  <var name="best" value="0" keep="true"/>
  <var name="dead" value="0"/>

  <template name="body"><sprite src="../assets/snake/body.png"/></template>
  <template name="food"><sprite src="../assets/snake/food.png"/></template>
  <template name="poison"><sprite src="../assets/snake/poison.png"/></template>
  <template name="portal"><sprite src="../assets/snake/portal.png" frame-width="16"/></template>

  <!-- 51 by 27 cells of 16 pixels. The background shows round it as the border. -->
  <rect id="field" x="16" y="48" width="816" height="432" fill="#181622"/>
  <use template="portal" x="144" y="144"/>
  <use template="portal" x="688" y="368"/>

  <sprite id="head" src="../assets/snake/head.png" x="416" y="256" z="1">
    <step every="100ms" direction="right" reverse="false"/>
    <trail template="body" length="3 + score"/>
    <face by="turning"/>
  </sprite>

  <rect id="tint" width="848" height="496" fill="#e02030" opacity="0" z="2"/>
  <text x="16" y="12" size="20" bold="true" z="3">Score {score}</text>
  <text x="16" y="12" width="816" align="right" size="20" fill="#fad23c" z="3">Best {best}</text>

  <!-- No poison lies where there is no time to turn: ahead at the start, or round a portal. -->
  <group visible="false">
    <rect tags="safe" x="416" y="256" width="416" height="16"/>
    <rect tags="safe" x="96" y="96" width="112" height="112"/>
    <rect tags="safe" x="640" y="320" width="112" height="112"/>
  </group>
  <on start="true">
    <spawn template="poison" count="8" within="field" avoid="safe poison"/>
    <spawn template="food" within="field" avoid="head portal poison"/>
  </on>

  <on touch="head" with="food">
    <add var="score" value="1"/>
    <set var="best" value="max(best, score)"/>
    <place node="other" within="field" avoid="head body portal poison"/>
    <sound src="../assets/sounds/eat.wav"/>
  </on>

  <!-- "at" never picks the one that was just touched, so each portal leads to the other. -->
  <on touch="head" with="portal">
    <place at="portal"/>
    <sound src="../assets/sounds/portal.wav"/>
  </on>

  <on touch="head" with="body poison" edges="all" inside="field" if="not dead">
    <set var="dead" value="1"/>
    <set node="head" frozen="true"/>
    <tween node="tint" field="opacity" to="0.45" time="150ms"/>
    <sound src="../assets/sounds/lose.wav"/>
    <wait time="1s"/>
    <restart/>
  </on>
</scene>
