<?xml version="1.0" encoding="UTF-8"?>
<!-- What life.xml and glider.xml share. -->
<part version="1"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../schemas/scene.xsd">
  <rect width="800" height="28" fill="#1e2533"/>
  <text x="10" y="6" size="13">Generation {life.generation}, {life.population} alive</text>
  <text x="10" y="6" width="780" align="right" size="13" fill="#93a1b8">
    Click to draw · Space pauses · Return starts again · Tab changes scene
  </text>

  <on key="Space"><set node="life" frozen="not life.frozen"/></on>
  <on key="Return"><restart/></on>
</part>
