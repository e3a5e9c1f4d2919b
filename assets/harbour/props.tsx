<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="props" tilewidth="64" tileheight="79" tilecount="24" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="apple-tree.png" width="25" height="28"/>
 </tile>
 <tile id="1">
  <image source="blue-house.png" width="35" height="45"/>
 </tile>
 <tile id="2">
  <image source="boulder.png" width="17" height="12"/>
 </tile>
 <tile id="3">
  <image source="bush.png" width="16" height="14"/>
 </tile>
 <tile id="4">
  <image source="cottage.png" width="45" height="41"/>
 </tile>
 <tile id="5">
  <image source="fishing-boat.png" width="40" height="36"/>
 </tile>
 <tile id="6">
  <image source="inn.png" width="64" height="54"/>
 </tile>
 <tile id="7">
  <image source="lighthouse.png" width="45" height="79"/>
 </tile>
 <tile id="8">
  <image source="maple.png" width="27" height="32"/>
 </tile>
 <tile id="9">
  <image source="market-stall.png" width="29" height="25"/>
 </tile>
 <tile id="10">
  <image source="net-loft.png" width="35" height="45"/>
 </tile>
 <tile id="11">
  <image source="oak.png" width="32" height="34"/>
 </tile>
 <tile id="12">
  <image source="pine.png" width="25" height="37"/>
 </tile>
 <tile id="13">
  <image source="red-dinghy.png" width="22" height="17"/>
 </tile>
 <tile id="14">
  <image source="rose-bush.png" width="15" height="13"/>
 </tile>
 <tile id="15">
  <image source="rowing-boat.png" width="24" height="15"/>
 </tile>
 <tile id="16">
  <image source="sea-rock.png" width="21" height="13"/>
 </tile>
 <tile id="17">
  <image source="sea-stack.png" width="28" height="27"/>
 </tile>
 <tile id="18">
  <image source="skerry.png" width="17" height="10"/>
 </tile>
 <tile id="19">
  <image source="tent.png" width="26" height="17"/>
 </tile>
 <tile id="20">
  <image source="thatched-cottage.png" width="45" height="41"/>
 </tile>
 <tile id="21">
  <image source="washing-line.png" width="32" height="18"/>
 </tile>
 <tile id="22">
  <image source="windmill.png" width="35" height="44"/>
 </tile>
 <tile id="23">
  <image source="young-pine.png" width="21" height="31"/>
 </tile>
</tileset>
