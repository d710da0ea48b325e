<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="soil" tilewidth="1" tileheight="1" tilecount="1" columns="1">
 <image source="../art/dot.png"/>
</tileset>
