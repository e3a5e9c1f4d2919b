<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="things" tilewidth="16" tileheight="32" tilecount="80" columns="16">
 <image source="things.png" width="256" height="160"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="25" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="26" width="6" height="5"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="26" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="15" width="5" height="16"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="26" width="6" height="5"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="24" width="14" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="11" duration="120"/>
   <frame tileid="12" duration="120"/>
   <frame tileid="13" duration="120"/>
   <frame tileid="14" duration="120"/>
  </animation>
 </tile>
 <tile id="15">
  <animation>
   <frame tileid="15" duration="120"/>
   <frame tileid="16" duration="120"/>
   <frame tileid="17" duration="120"/>
   <frame tileid="18" duration="120"/>
  </animation>
 </tile>
 <tile id="19">
  <animation>
   <frame tileid="19" duration="110"/>
   <frame tileid="20" duration="110"/>
   <frame tileid="21" duration="110"/>
   <frame tileid="22" duration="110"/>
  </animation>
 </tile>
 <tile id="23">
  <animation>
   <frame tileid="23" duration="170"/>
   <frame tileid="24" duration="170"/>
   <frame tileid="25" duration="170"/>
   <frame tileid="26" duration="170"/>
   <frame tileid="27" duration="170"/>
   <frame tileid="28" duration="170"/>
  </animation>
 </tile>
 <tile id="29">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="22" width="14" height="9"/>
  </objectgroup>
 </tile>
 <tile id="30">
  <animation>
   <frame tileid="30" duration="220"/>
   <frame tileid="31" duration="220"/>
   <frame tileid="32" duration="220"/>
   <frame tileid="33" duration="220"/>
  </animation>
 </tile>
 <tile id="35">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
  <animation>
   <frame tileid="35" duration="2010"/>
   <frame tileid="36" duration="90"/>
   <frame tileid="37" duration="140"/>
   <frame tileid="36" duration="90"/>
  </animation>
 </tile>
 <tile id="38">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
  <animation>
   <frame tileid="38" duration="2790"/>
   <frame tileid="39" duration="90"/>
   <frame tileid="40" duration="140"/>
   <frame tileid="39" duration="90"/>
  </animation>
 </tile>
 <tile id="41">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
  <animation>
   <frame tileid="41" duration="2140"/>
   <frame tileid="42" duration="90"/>
   <frame tileid="43" duration="140"/>
   <frame tileid="42" duration="90"/>
  </animation>
 </tile>
 <tile id="44">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
  <animation>
   <frame tileid="44" duration="2920"/>
   <frame tileid="45" duration="90"/>
   <frame tileid="46" duration="140"/>
   <frame tileid="45" duration="90"/>
  </animation>
 </tile>
 <tile id="47">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="48">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="50">
  <animation>
   <frame tileid="50" duration="150"/>
   <frame tileid="51" duration="150"/>
   <frame tileid="52" duration="150"/>
   <frame tileid="53" duration="150"/>
   <frame tileid="54" duration="150"/>
   <frame tileid="55" duration="150"/>
   <frame tileid="56" duration="150"/>
   <frame tileid="57" duration="150"/>
  </animation>
 </tile>
 <tile id="58">
  <animation>
   <frame tileid="58" duration="220"/>
   <frame tileid="59" duration="220"/>
   <frame tileid="60" duration="220"/>
   <frame tileid="61" duration="220"/>
   <frame tileid="62" duration="220"/>
   <frame tileid="63" duration="220"/>
   <frame tileid="64" duration="220"/>
   <frame tileid="65" duration="220"/>
  </animation>
 </tile>
 <tile id="66">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="25" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="67">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="25" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="68">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="25" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="69">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="24" width="12" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="69" duration="380"/>
   <frame tileid="70" duration="120"/>
   <frame tileid="71" duration="380"/>
   <frame tileid="70" duration="120"/>
  </animation>
 </tile>
</tileset>
