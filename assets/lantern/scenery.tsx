<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="scenery" tilewidth="104" tileheight="80" tilecount="33" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="oak.png" width="46" height="54"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="44" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <image source="old-oak.png" width="52" height="58"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="21" y="48" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <image source="maple.png" width="42" height="50"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="40" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <image source="cherry.png" width="42" height="50"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="40" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <image source="apple.png" width="38" height="46"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="14" y="36" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <image source="pine.png" width="34" height="56"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="13" y="47" width="8" height="6"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <image source="young-pine.png" width="26" height="40"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="9" y="31" width="8" height="6"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <image source="bush.png" width="24" height="19"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="9" width="18" height="7"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <image source="roses.png" width="24" height="19"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="9" width="18" height="7"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <image source="boulder.png" width="26" height="19"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="8" width="21" height="8"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <image source="cave-boulder.png" width="26" height="19"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="8" width="21" height="8"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <image source="cottage.png" width="94" height="76"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="26" width="80" height="50"/>
  </objectgroup>
 </tile>
 <tile id="12">
  <image source="bakery.png" width="104" height="80"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="28" width="90" height="52"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <image source="slate-house.png" width="72" height="76"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="25" width="58" height="51"/>
  </objectgroup>
 </tile>
 <tile id="14">
  <image source="well.png" width="34" height="42"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="26" width="26" height="12"/>
  </objectgroup>
 </tile>
 <tile id="15">
  <image source="arch.png" width="40" height="54"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="38" width="30" height="13"/>
  </objectgroup>
 </tile>
 <tile id="16">
  <image source="stall.png" width="44" height="42"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="28" width="38" height="11"/>
  </objectgroup>
 </tile>
 <tile id="17">
  <image source="garland.png" width="84" height="40"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="33" width="3" height="4"/>
   <object id="2" x="80" y="33" width="3" height="4"/>
  </objectgroup>
 </tile>
 <tile id="18">
  <image source="bridge.png" width="64" height="40"/>
 </tile>
 <tile id="19">
  <image source="rail.png" width="64" height="16"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="64" height="5"/>
  </objectgroup>
 </tile>
 <tile id="20">
  <image source="cave-mouth.png" width="52" height="42"/>
 </tile>
 <tile id="21">
  <image source="gate.png" width="24" height="28"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="18" width="24" height="10"/>
  </objectgroup>
 </tile>
 <tile id="22">
  <image source="tent.png" width="46" height="32"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="17" width="39" height="11"/>
  </objectgroup>
 </tile>
 <tile id="23">
  <image source="bench.png" width="30" height="18"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="9" width="26" height="7"/>
  </objectgroup>
 </tile>
 <tile id="24">
  <image source="fireplace.png" width="44" height="52"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="36" width="42" height="15"/>
  </objectgroup>
 </tile>
 <tile id="25">
  <image source="bookcase.png" width="32" height="42"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="28" width="28" height="12"/>
  </objectgroup>
 </tile>
 <tile id="26">
  <image source="dresser.png" width="32" height="42"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="28" width="28" height="12"/>
  </objectgroup>
 </tile>
 <tile id="27">
  <image source="bed.png" width="30" height="46"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="10" width="26" height="34"/>
  </objectgroup>
 </tile>
 <tile id="28">
  <image source="table.png" width="40" height="32"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="35" height="13"/>
  </objectgroup>
 </tile>
 <tile id="29">
  <image source="rug.png" width="76" height="44"/>
 </tile>
 <tile id="30">
  <image source="window.png" width="30" height="26"/>
 </tile>
 <tile id="31">
  <image source="cart.png" width="30" height="24"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="13" width="25" height="9"/>
  </objectgroup>
 </tile>
 <tile id="32">
  <image source="nest.png" width="44" height="22"/>
 </tile>
</tileset>
