<?xml version="1.0" encoding="UTF-8"?>
<scene version="1" title="Life" width="800" height="528" background="#10141c"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <!-- Try another rule, such as B36/S23 or B2/S, and save: the cells carry on under it. -->
  <automaton id="life" columns="160" rows="100" cell="5" rule="B3/S23" every="50ms" random="0.3" fill="#6ee7b7"/>

  <include src="life-bar.xml" y="500"/>
  <on key="Tab"><go to="glider.xml"/></on>
</scene>
