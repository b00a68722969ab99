<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="Crypt" tilewidth="32" tileheight="32" tilecount="56" columns="8">
 <image source="crypt.png" width="256" height="224"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="12">
    <polygon points="0,0 0,20 -16,20 -16,6 -10,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="12" width="32" height="20"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-20 -6,-20 0,-14"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-32 16,-32 16,-6 0,-6"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="26">
    <polygon points="0,0 0,-26 32,-26 32,6 16,6 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="26">
    <polygon points="0,0 0,-26 16,-26 16,-6 10,0"/>
   </object>
   <object id="2" x="32" y="12">
    <polygon points="0,0 0,20 -16,20 -16,6 -10,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="12" width="20" height="18">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="0" width="16" height="32"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="32"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="32"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index" id="2">
   <object id="1" x="32" y="12">
    <polygon points="0,0 0,20 -32,20 -32,-12 -16,-12 -16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="0">
    <polygon points="0,0 16,0 16,32 -16,32 -16,12 0,12"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="0">
    <polygon points="0,0 16,0 16,26 6,26 0,20"/>
   </object>
   <object id="2" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-20 -6,-20 0,-14"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="7" width="26" height="22">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="15">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="32"/>
  </objectgroup>
 </tile>
 <tile id="16">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="0">
    <polygon points="0,0 16,0 16,26 6,26 0,20"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="26"/>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="26">
    <polygon points="0,0 0,-26 16,-26 16,-6 10,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="24">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="32" y="16">
    <polygon points="0,0 0,16 -16,16 -16,10 -6,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="25">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="16" width="32" height="16"/>
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-16 -10,-16 0,-6"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="27">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-32 16,-32 16,-16 6,-16 0,-10"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="28">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="16">
    <polygon points="0,0 0,-16 32,-16 32,16 16,16 16,6 10,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="29">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="16">
    <polygon points="0,0 0,-16 16,-16 16,-10 6,0"/>
   </object>
   <object id="2" type="water" x="32" y="16">
    <polygon points="0,0 0,16 -16,16 -16,10 -6,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="30">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="12" width="26" height="16"/>
  </objectgroup>
 </tile>
 <tile id="31">
  <objectgroup draworder="index" id="2">
   <object id="1" type="spikes" x="0" y="0" width="32" height="32"/>
  </objectgroup>
 </tile>
 <tile id="32">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="0" width="16" height="32"/>
  </objectgroup>
 </tile>
 <tile id="33">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="0" width="32" height="32"/>
  </objectgroup>
 </tile>
 <tile id="34">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="0" width="16" height="32"/>
  </objectgroup>
 </tile>
 <tile id="35">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="32" y="16">
    <polygon points="0,0 0,16 -32,16 -32,-16 -16,-16 -16,-6 -10,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="36">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="0">
    <polygon points="0,0 16,0 16,32 -16,32 -16,16 -6,16 0,10"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="37">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="0">
    <polygon points="0,0 16,0 16,16 10,16 0,6"/>
   </object>
   <object id="2" type="water" x="16" y="32">
    <polygon points="0,0 -16,0 -16,-16 -10,-16 0,-6"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="38">
  <objectgroup draworder="index" id="2">
   <object id="1" type="exit" x="0" y="0" width="32" height="32"/>
  </objectgroup>
 </tile>
 <tile id="40">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="16" y="0">
    <polygon points="0,0 16,0 16,16 10,16 0,6"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="41">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="0" width="32" height="16"/>
  </objectgroup>
 </tile>
 <tile id="42">
  <objectgroup draworder="index" id="2">
   <object id="1" type="water" x="0" y="16">
    <polygon points="0,0 0,-16 16,-16 16,-10 6,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="45">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="14" width="16" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="46">
  <animation>
   <frame tileid="46" duration="140"/>
   <frame tileid="47" duration="140"/>
   <frame tileid="48" duration="140"/>
  </animation>
 </tile>
 <tile id="49">
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="13" width="20" height="16">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="49" duration="140"/>
   <frame tileid="50" duration="140"/>
   <frame tileid="51" duration="140"/>
  </animation>
 </tile>
 <tile id="50">
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="13" width="20" height="16">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="13" width="20" height="16">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="Walls" type="corner" tile="17">
   <wangcolor name="Wall" color="#ff5050" tile="17" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="1" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="3" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="5" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="10" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="13" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="16" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="17" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="18" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Pools" type="corner" tile="33">
   <wangcolor name="Water" color="#30d0c0" tile="33" probability="1"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="27" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="28" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="29" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="32" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="34" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="35" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="37" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="40" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
 </wangsets>
</tileset>
