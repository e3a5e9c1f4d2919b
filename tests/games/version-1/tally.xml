<scene version="1" title="Tally" width="320" height="240">
  <var name="best" value="0" keep="true"/>
  <var name="luck" value="0"/>
  <var name="clicks" value="0"/>
  <rect id="player" width="10" height="10"><steer speed="60"/></rect>
  <rect id="mark" width="10" height="10" fill="#f00"/>
  <on start="true"><set var="luck" value="random(1, 1000000)"/></on>
  <on key="K"><add var="best" value="1"/></on>
  <on key="Mouse Left"><add var="clicks" value="1"/><place node="mark" at="pointer"/></on>
</scene>
