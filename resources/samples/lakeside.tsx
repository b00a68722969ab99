<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="Lakeside" tilewidth="64" tileheight="32" tilecount="20" columns="4">
 <grid orientation="isometric" width="64" height="32"/>
 <image source="lakeside.png" width="256" height="160"/>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="16">
    <polygon points="0,0 0,-16 16,-16 16,-12 4,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="0">
    <polygon points="0,0 16,0 16,16 12,16 0,4"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="0" width="32" height="16"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="32" y="16">
    <polygon points="0,0 0,16 -16,16 -16,12 -4,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="16">
    <polygon points="0,0 0,-16 16,-16 16,-12 4,0"/>
   </object>
   <object id="2" type="water" x="32" y="16">
    <polygon points="0,0 0,16 -16,16 -16,12 -4,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="0" width="16" height="32"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="16">
    <polygon points="0,0 0,-16 32,-16 32,16 16,16 16,12 4,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-16 -12,-16 0,-4"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="0" width="16" height="32"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="0">
    <polygon points="0,0 16,0 16,16 12,16 0,4"/>
   </object>
   <object id="2" type="water" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-16 -12,-16 0,-4"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-32 16,-32 16,-16 12,-16 0,-4"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="16" width="32" height="16"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="32" y="16">
    <polygon points="0,0 0,16 -32,16 -32,-16 -16,-16 -16,-12 -4,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="0">
    <polygon points="0,0 16,0 16,32 -16,32 -16,16 -12,16 0,4"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="15">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="0" width="32" height="32"/>
  </objectgroup>
 </tile>
 <tile id="17" probability="0.2"/>
 <wangsets>
  <wangset name="Shore" type="corner" tile="15">
   <wangcolor name="Water" color="#30d0c0" tile="15" probability="1"/>
   <wangcolor name="Grass" color="#70c040" tile="0" probability="1"/>
   <wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="1" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="3" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="4" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="5" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="7" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="8" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="9" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="11" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="13" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="17" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
