<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- The name that Tiled registers, so that both editors are offered for one file. -->
  <mime-type type="application/x-tiled-tmx">
    <comment>Tiled map</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.tmx"/>
  </mime-type>
  <mime-type type="application/x-tiled-tmj">
    <comment>Tiled map (JSON)</comment>
    <sub-class-of type="application/json"/>
    <generic-icon name="tileweld"/>
    <glob pattern="*.tmj"/>
  </mime-type>
  <mime-type type="application/x-ldtk">
    <comment>LDtk project</comment>
    <sub-class-of type="application/json"/>
    <generic-icon name="tileweld"/>
    <glob pattern="*.ldtk"/>
  </mime-type>
</mime-info>
