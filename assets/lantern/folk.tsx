<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="folk" tilewidth="16" tileheight="24" tilecount="30" columns="10">
 <image source="folk.png" width="160" height="72"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="12" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="520"/>
   <frame tileid="1" duration="520"/>
   <frame tileid="0" duration="520"/>
   <frame tileid="1" duration="520"/>
   <frame tileid="0" duration="300"/>
   <frame tileid="2" duration="130"/>
   <frame tileid="0" duration="200"/>
   <frame tileid="1" duration="520"/>
  </animation>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="12" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="3" duration="560"/>
   <frame tileid="4" duration="560"/>
   <frame tileid="3" duration="560"/>
   <frame tileid="4" duration="560"/>
   <frame tileid="3" duration="300"/>
   <frame tileid="5" duration="130"/>
   <frame tileid="3" duration="200"/>
   <frame tileid="4" duration="560"/>
  </animation>
 </tile>
 <tile id="6">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="12" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="6" duration="600"/>
   <frame tileid="7" duration="600"/>
   <frame tileid="6" duration="600"/>
   <frame tileid="7" duration="600"/>
   <frame tileid="6" duration="300"/>
   <frame tileid="8" duration="130"/>
   <frame tileid="6" duration="200"/>
   <frame tileid="7" duration="600"/>
  </animation>
 </tile>
 <tile id="9">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="12" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="9" duration="700"/>
   <frame tileid="11" duration="120"/>
   <frame tileid="9" duration="400"/>
   <frame tileid="10" duration="110"/>
   <frame tileid="12" duration="200"/>
   <frame tileid="10" duration="110"/>
   <frame tileid="12" duration="200"/>
   <frame tileid="10" duration="110"/>
  </animation>
 </tile>
 <tile id="13">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="12" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="13" duration="680"/>
   <frame tileid="14" duration="680"/>
   <frame tileid="13" duration="680"/>
   <frame tileid="14" duration="680"/>
   <frame tileid="13" duration="300"/>
   <frame tileid="15" duration="130"/>
   <frame tileid="13" duration="200"/>
   <frame tileid="14" duration="680"/>
  </animation>
 </tile>
 <tile id="16">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="12" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="16" duration="720"/>
   <frame tileid="17" duration="720"/>
   <frame tileid="16" duration="720"/>
   <frame tileid="17" duration="720"/>
   <frame tileid="16" duration="300"/>
   <frame tileid="18" duration="130"/>
   <frame tileid="16" duration="200"/>
   <frame tileid="17" duration="720"/>
  </animation>
 </tile>
 <tile id="19">
  <animation>
   <frame tileid="19" duration="1520"/>
   <frame tileid="20" duration="140"/>
   <frame tileid="19" duration="140"/>
   <frame tileid="20" duration="140"/>
  </animation>
 </tile>
 <tile id="21">
  <animation>
   <frame tileid="21" duration="1600"/>
   <frame tileid="22" duration="140"/>
   <frame tileid="21" duration="140"/>
   <frame tileid="22" duration="140"/>
  </animation>
 </tile>
 <tile id="23">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="12" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="23" duration="700"/>
   <frame tileid="24" duration="700"/>
   <frame tileid="25" duration="700"/>
  </animation>
 </tile>
 <tile id="26">
  <animation>
   <frame tileid="26" duration="700"/>
   <frame tileid="27" duration="700"/>
  </animation>
 </tile>
</tileset>
