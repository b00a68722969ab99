<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="door" tilewidth="32" tileheight="48" tilecount="1" columns="1">
 <image source="door.png" width="32" height="48"/>
</tileset>
