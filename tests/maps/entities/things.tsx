<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="things.png" width="32" height="16"/>
 <tile id="1" type="Door">
  <properties>
   <property name="facing" type="int" propertytype="Side" value="1"/>
  </properties>
 </tile>
</tileset>
