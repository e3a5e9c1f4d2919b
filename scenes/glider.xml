<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Glider" width="800" height="528" background="#10141c"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <!-- The pattern is in RLE: b is a dead cell, o a live one, and $ ends a row. -->
  <automaton id="life" columns="40" rows="25" cell="20" rule="B3/S23" every="50ms" fill="#fad23c">bo$2bo$3o!</automaton>

  <include src="life-bar.xml" y="500"/>
  <on key="Tab"><go to="life.xml"/></on>
</scene>
