<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="props" tilewidth="84" tileheight="80" tilecount="28" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="birch.png" width="40" height="68"/>
 </tile>
 <tile id="1">
  <image source="blue-crystals.png" width="40" height="38"/>
 </tile>
 <tile id="2">
  <image source="boulder.png" width="24" height="16"/>
 </tile>
 <tile id="3">
  <image source="bunting.png" width="80" height="40"/>
 </tile>
 <tile id="4">
  <image source="bush.png" width="34" height="18"/>
 </tile>
 <tile id="5">
  <image source="cabin.png" width="84" height="66"/>
 </tile>
 <tile id="6">
  <image source="cherry.png" width="54" height="58"/>
 </tile>
 <tile id="7">
  <image source="cool-glow.png" width="80" height="80"/>
 </tile>
 <tile id="8">
  <image source="mine-cart.png" width="30" height="22"/>
 </tile>
 <tile id="9">
  <image source="mine-entrance.png" width="48" height="44"/>
 </tile>
 <tile id="10">
  <image source="mine-exit.png" width="48" height="44"/>
 </tile>
 <tile id="11">
  <image source="oak.png" width="68" height="76"/>
 </tile>
 <tile id="12">
  <image source="pine.png" width="36" height="66"/>
 </tile>
 <tile id="13">
  <image source="pink-crystals.png" width="30" height="26"/>
 </tile>
 <tile id="14">
  <image source="pit-props.png" width="56" height="64"/>
 </tile>
 <tile id="15">
  <image source="rose-bush.png" width="28" height="15"/>
 </tile>
 <tile id="16">
  <image source="signpost.png" width="16" height="16"/>
 </tile>
 <tile id="17">
  <image source="snowy-boulder.png" width="26" height="17"/>
 </tile>
 <tile id="18">
  <image source="snowy-pine.png" width="38" height="68"/>
 </tile>
 <tile id="19">
  <image source="tent.png" width="46" height="28"/>
 </tile>
 <tile id="20">
  <image source="toadstools.png" width="44" height="42"/>
 </tile>
 <tile id="21">
  <image source="warm-glow.png" width="72" height="72"/>
 </tile>
 <tile id="22">
  <image source="young-pine.png" width="24" height="40"/>
 </tile>
 <tile id="23" type="camp" x="0" y="0" width="24" height="32">
  <image source="campfire.png" width="120" height="32"/>
 </tile>
 <tile id="24" type="flag" x="0" y="0" width="48" height="56">
  <image source="flag.png" width="192" height="56"/>
  <animation>
   <frame tileid="24" duration="130"/>
   <frame tileid="25" duration="130"/>
   <frame tileid="26" duration="130"/>
   <frame tileid="27" duration="130"/>
  </animation>
 </tile>
 <tile id="25" x="48" y="0" width="48" height="56">
  <image source="flag.png" width="192" height="56"/>
 </tile>
 <tile id="26" x="96" y="0" width="48" height="56">
  <image source="flag.png" width="192" height="56"/>
 </tile>
 <tile id="27" x="144" y="0" width="48" height="56">
  <image source="flag.png" width="192" height="56"/>
 </tile>
</tileset>
