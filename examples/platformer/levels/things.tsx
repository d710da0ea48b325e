<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="48" tileheight="48" tilecount="12" columns="12">
 <image source="../art/things.png" width="576" height="48"/>
 <tile id="0">
  <properties>
   <property name="prefab" type="file" value="../prefabs/fox.toml"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="prefab" type="file" value="../prefabs/coin.toml"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="prefab" type="file" value="../prefabs/beetle.toml"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="prefab" type="file" value="../prefabs/hedgehog.toml"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="prefab" type="file" value="../prefabs/frog.toml"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="prefab" type="file" value="../prefabs/bat.toml"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="prefab" type="file" value="../prefabs/lantern.toml"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="prefab" type="file" value="../prefabs/mushroom.toml"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="prefab" type="file" value="../prefabs/owl.toml"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="prefab" type="file" value="../prefabs/beacon.toml"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="prefab" type="file" value="../prefabs/raft.toml"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="prefab" type="file" value="../prefabs/heart.toml"/>
  </properties>
 </tile>
</tileset>
