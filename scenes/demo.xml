<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Diorama" width="960" height="576" background="#27639c"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <!-- Nodes are drawn in order. This group doubles its children: one unit is one map pixel. -->
  <group id="world" scale="2">
    <map src="harbour.tmx"/> <!-- open this one in Tiled -->

    <!-- A frame size turns a picture into an animation. -->
    <sprite id="boat" src="../assets/harbour/sailing-boat.png" x="150" y="237" frame-width="64" frame-height="48" frame-time="250ms">
      <move vx="12" vy="0"/> <!-- pixels a second, in the parent's units -->
      <wrap/>                <!-- leaves by one edge of the scene, comes back by the other -->
    </sprite>

    <!-- Whatever moves a group moves everything in it. -->
    <group id="gulls" x="356" y="226">
      <sprite src="../assets/harbour/gull.png" x="24" y="0" frame-width="16" frame-height="16" frame-time="150ms"/>
      <sprite src="../assets/harbour/gull.png" x="0" y="8" frame-width="16" frame-height="16" frame-time="200ms" frames="1-2"/>
      <sprite src="../assets/harbour/gull.png" x="38" y="14" frame-width="16" frame-height="16" frame-time="170ms"/>
      <move vx="26" vy="-6"/><wrap/>
    </group>
    <sprite id="stray-gull" src="../assets/harbour/gull.png" x="20" y="60" flip-x="true" frame-width="16" frame-height="16" frame-time="150ms">
      <move vx="-20" vy="3"/><wrap/>
    </sprite>

    <sprite id="cloud" src="../assets/harbour/cloud.png" x="392" y="10" opacity="0.9">
      <move vx="4" vy="0"/><wrap/>
    </sprite>
    <sprite id="small-cloud" src="../assets/harbour/small-cloud.png" x="12" y="232" opacity="0.9">
      <move vx="6" vy="0"/><wrap/>
    </sprite>

    <group id="balloon" x="310" y="5">
      <ellipse x="16" y="58" width="16" height="6" fill="#1c204e48"/> <!-- its shadow; alpha comes last -->
      <sprite src="../assets/harbour/balloon.png" frame-width="32" frame-height="46" frame-time="200ms"/>
      <steer speed="60"/> <!-- the arrow keys move it -->
      <wrap/>
    </group>
  </group>

  <!-- Outside the world, units are the scene's own pixels. -->
  <group id="caption" x="12" y="12">
    <rect width="268" height="76" fill="#1c204eb0"/>
    <text x="12" y="6" size="22" bold="true" fill="#ffd35c">Diorama</text>
    <text x="12" y="36" size="12" fill="#fff8e6">Arrows fly the balloon · H lists the keys</text>
    <text x="12" y="53" size="12" fill="#97e3d6">Edit demo.xml and save</text>
  </group>
</scene>
