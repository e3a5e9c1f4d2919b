<?xml version="1.0" encoding="UTF-8"?>
<!-- All that summit.xml draws over its maps, in the pixels of its art: 320 by 180. -->
<part font="../assets/summit/pixel.ttf" size="8" outline="#2b2140" outline-width="1"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <sprite x="5" y="5" src="../assets/summit/hearts.png" frame-height="9" frame="hearts"/>
  <sprite x="38" y="2" src="../assets/summit/things.png" frame-width="16" frame-height="16" frames="6"/>
  <text x="53" y="4">{coins}</text>
  <text y="4" width="314" align="right">{level.title}</text>

  <!-- The title stays until the fox leaves its cabin behind. -->
  <group id="title" opacity="0">
    <sprite x="101" y="26" src="../assets/summit/logo.png"/>
    <text y="165" width="320" align="center">Arrows run and climb. Space jumps. P pauses.</text>
    <on when="map() = 'summit-1.tmx' and hero.x below 200">
      <set opacity="1"/>
      <else><tween field="opacity" to="0" time="400ms"/></else>
    </on>
  </group>

  <group id="ending" opacity="0">
    <sprite x="101" y="20" src="../assets/summit/logo.png"/>
    <text y="150" width="320" align="center">
      You reached the top with {coins} of 100 coins!
      Enter climbs again.
    </text>
    <on when="won"><tween field="opacity" to="1" time="1s"/></on>
    <on key="Enter, Pad Start" if="won"><restart forget="true"/></on>
  </group>

  <rect id="curtain" width="320" height="180" fill="#161430">
    <on start="true"><tween field="opacity" to="0" time="400ms"/></on>
  </rect>

  <!-- While the menu shows, everything outside it stands still. -->
  <group id="menu" visible="false">
    <pause if="self.visible"/>
    <rect width="320" height="180" fill="#16143080"/>
    <rect x="100" y="42" width="120" height="86" fill="#2b2140"/>
    <text y="48" width="320" align="center" size="16" fill="#ffd35c">Paused</text>
    <text x="131" y="82">
      Carry on
      Last checkpoint
      New game
    </text>
    <text id="cursor" x="123" y="82" fill="#ffd35c">></text>
    <var name="choice" value="0"/>
    <on key="P, Pad Start" if="not won"><set visible="not self.visible"/> <set var="choice" value="0"/></on>
    <on key="up" if="self.visible"><set var="choice" value="(choice - 1) % 3"/></on>
    <on key="down" if="self.visible"><set var="choice" value="(choice + 1) % 3"/></on>
    <on change="choice"><set node="cursor" y="82 + 12 * choice"/></on>
    <on key="Enter, jump" if="self.visible">
      <set visible="false"/>
      <set var="hearts" value="0" if="choice = 1"/>
      <restart forget="true" if="choice = 2"/>
    </on>
  </group>
</part>
