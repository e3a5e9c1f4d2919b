<scene version="1" title="Boxes" width="320" height="320" background="#1c1c28">
  <var name="moves" value="0"/>
  <var name="pushes" value="0"/>
  <var name="solved" value="0"/>

  <template name="wall"><rect tags="solid" width="40" height="40" fill="#556"/></template>
  <template name="goal"><rect width="40" height="40" fill="#633"/></template>
  <template name="box">
    <rect width="40" height="40" z="1">
      <on change="self.x + self.y"><add var="pushes" value="1"/></on>
      <on when="touching(self, goal)">
        <set fill="#5c6"/>
        <else><set fill="#c83"/></else>
      </on>
    </rect>
  </template>
  <template name="player">
    <ellipse width="40" height="40" fill="#6af" z="1">
      <step push="box" if="not solved"/>
      <on change="self.x + self.y"><add var="moves" value="1"/></on>
    </ellipse>
  </template>

  <layout y="40" cell="40" key="#=wall o=goal $=box @=player">
    ########
    #...o..#
    #...$..#
    #.@$$.o#
    #....#.#
    #..o...#
    ########
  </layout>

  <text x="8" y="10">Moves {moves}   Pushes {pushes}</text>
  <text id="won" y="48" width="320" align="center" size="20" visible="false">Solved! R to play again</text>
  <on when="touching(box, goal) = count(box)">
    <set var="solved" value="1"/>
    <set node="won" visible="true"/>
  </on>
  <on key="R"><restart/></on>
</scene>
