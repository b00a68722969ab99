<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="Ruins" tilewidth="64" tileheight="96" tilecount="12" columns="6">
 <image source="ruins.png" width="384" height="192"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="64">
    <polygon points="0,0 32,16 0,32 -32,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="64">
    <polygon points="0,0 32,16 0,32 -32,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="64">
    <polygon points="0,0 32,16 0,32 -32,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="73" width="28" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="73" width="28" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="70">
    <polygon points="0,0 20,10 0,20 -20,10"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index" id="2">
   <object id="1" x="22" y="75" width="20" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index" id="2">
   <object id="1" x="22" y="75" width="20" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index" id="2">
   <object id="1" x="22" y="75" width="20" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index" id="2">
   <object id="1" x="13" y="71" width="38" height="18">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
</tileset>
