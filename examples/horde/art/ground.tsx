<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="ground.png" width="256" height="80"/>
 <tile id="17">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="18">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="19">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="20">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="21">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="22">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="23">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="24">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="25">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="26">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="27">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="28">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="29">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="30">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="31">
  <properties>
   <property name="shadow" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="33">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="34">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="35">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="36">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="37">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="38">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="39">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="40">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="41">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="42">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="43">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="44">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="45">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="46">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="47">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="48" probability="1"/>
 <tile id="49" probability="1"/>
 <tile id="50" probability="1"/>
 <tile id="51" probability="1"/>
 <tile id="52" probability="0.06"/>
 <tile id="53" probability="0.06"/>
 <tile id="54" probability="0.06"/>
 <tile id="55" probability="0.06"/>
 <tile id="56" probability="0.06"/>
 <tile id="57" probability="0.06"/>
 <tile id="58" probability="0.06"/>
 <tile id="59" probability="0.06"/>
 <tile id="60" probability="1"/>
 <tile id="61" probability="1"/>
 <tile id="62" probability="0.06"/>
 <tile id="63" probability="0.06"/>
 <tile id="64">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="5" width="10" height="9"/>
  </objectgroup>
 </tile>
 <tile id="65">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="5" width="10" height="9"/>
  </objectgroup>
 </tile>
 <tile id="66">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="5" width="10" height="9"/>
  </objectgroup>
 </tile>
 <tile id="67">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="5" width="10" height="9"/>
  </objectgroup>
 </tile>
 <tile id="68">
  <properties>
   <property name="shadow" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="5" width="10" height="9"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="grass" color="#467858" tile="0" probability="1"/>
   <wangcolor name="dirt" color="#7c7078" tile="15" probability="1"/>
   <wangcolor name="water" color="#5080b8" tile="31" probability="1"/>
   <wangcolor name="hedge" color="#16383c" tile="47" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="6" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="7" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="8" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="10" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="18" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="21" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="22" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="23" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="24" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="26" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="27" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="28" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="30" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="31" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,1,0,4"/>
   <wangtile tileid="34" wangid="0,4,0,1,0,1,0,1"/>
   <wangtile tileid="35" wangid="0,4,0,1,0,1,0,4"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,4,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,1,0,4,0,4"/>
   <wangtile tileid="38" wangid="0,4,0,1,0,4,0,1"/>
   <wangtile tileid="39" wangid="0,4,0,1,0,4,0,4"/>
   <wangtile tileid="40" wangid="0,1,0,4,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,4,0,1,0,4"/>
   <wangtile tileid="42" wangid="0,4,0,4,0,1,0,1"/>
   <wangtile tileid="43" wangid="0,4,0,4,0,1,0,4"/>
   <wangtile tileid="44" wangid="0,1,0,4,0,4,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,4,0,4,0,4"/>
   <wangtile tileid="46" wangid="0,4,0,4,0,4,0,1"/>
   <wangtile tileid="47" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="51" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="52" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="55" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="56" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="59" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="60" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="61" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="62" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="63" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
