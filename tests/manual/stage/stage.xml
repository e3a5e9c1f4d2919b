<!-- All that the examples in diorama-scene(5) take for granted. Keep each element on one line. -->
<scene version="1" width="320" height="240">
  <var name="score"/>
  <var name="best"/>
  <var name="lives" value="3"/>
  <var name="keys"/>
  <var name="paused"/>
  <var name="flying"/>
  <var name="speech" text=""/>
  <map src="cave.tmx"/>
  <template name="hero"><sprite src="hero.png"><animation name="hurt"/><walk speed="90"/></sprite></template>
  <template name="coin"><sprite src="coin.png"/></template>
  <template name="enemy"><object/></template>
  <template name="brick"><rect width="8" height="8"><var name="hits"/></rect></template>
  <template name="shot"><rect width="8" height="8"/></template>
  <template name="segment"><rect width="8" height="8"/></template>
  <use template="hero"/>
  <rect id="field" width="320" height="240"/>
  <rect id="ball" width="8" height="8"/>
  <rect id="paddle" width="8" height="8"/>
  <text id="message">Game over</text>
</scene>
