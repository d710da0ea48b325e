<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="16" tileheight="16" tilecount="20" columns="4">
 <image source="cave.png" width="64" height="80"/>
 <tile id="1"><objectgroup><object x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="2"><objectgroup><object x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="3"><objectgroup><object x="8" y="0" width="8" height="8"/><object x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="4"><objectgroup><object x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="5"><objectgroup><object x="8" y="0" width="8" height="8"/><object x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="6"><objectgroup><object x="0" y="8" width="8" height="8"/><object x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="7"><objectgroup><object x="8" y="0" width="8" height="8"/><object x="0" y="8" width="8" height="8"/><object x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="8"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="9"><objectgroup><object x="0" y="0" width="8" height="8"/><object x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="10"><objectgroup><object x="0" y="0" width="8" height="8"/><object x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="11"><objectgroup><object x="0" y="0" width="8" height="8"/><object x="8" y="0" width="8" height="8"/><object x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="12"><objectgroup><object x="0" y="0" width="8" height="8"/><object x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="13"><objectgroup><object x="0" y="0" width="8" height="8"/><object x="8" y="0" width="8" height="8"/><object x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="14"><objectgroup><object x="0" y="0" width="8" height="8"/><object x="0" y="8" width="8" height="8"/><object x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="17" probability="0.3"/>
 <tile id="18" probability="0.1"/>
 <tile id="19" probability="0.03"/>
 <wangsets>
  <wangset name="Walls" type="corner" tile="-1">
   <wangcolor name="Rock" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="5" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="6" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="10" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="12" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Floors" type="corner" tile="-1">
   <wangcolor name="Dirt" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
