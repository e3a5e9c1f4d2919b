<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- The name that Tiled and shared-mime-info use. -->
  <mime-type type="application/x-tiled-tmx">
    <comment>Tiled map</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.tmx"/>
  </mime-type>
  <mime-type type="application/x-tiled-tmj">
    <comment>Tiled map in JSON</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.tmj"/>
  </mime-type>
  <!-- Other programs have worlds too, and win by their weight. -->
  <mime-type type="application/x-tiled-world">
    <comment>Tiled world</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.world" weight="40"/>
  </mime-type>
  <mime-type type="application/x-ldtk-project">
    <comment>LDtk project</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.ldtk"/>
  </mime-type>
  <!-- The light glob only makes a desktop look inside, for a root (so not indented) with a width. -->
  <mime-type type="application/x-diorama-scene">
    <comment>Diorama scene</comment>
    <sub-class-of type="application/xml"/>
    <icon name="diorama"/>
    <glob pattern="*.xml" weight="10"/>
    <magic priority="60">
      <match type="string" offset="0" value="&lt;scene ">
        <match type="string" offset="0:256" value=" width="/>
      </match>
      <match type="string" offset="0:1024" value="\n&lt;scene ">
        <match type="string" offset="0:1280" value=" width="/>
      </match>
    </magic>
  </mime-type>
</mime-info>
