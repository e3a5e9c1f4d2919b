<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="things" tilewidth="16" tileheight="16" tilecount="48" columns="16">
 <image source="things.png" width="256" height="48"/>
 <tile id="0" type="plank"/>
 <tile id="1" type="plank"/>
 <tile id="2" type="plank"/>
 <tile id="3" type="ladder"/>
 <tile id="6" type="coin">
  <animation>
   <frame tileid="6" duration="120"/>
   <frame tileid="7" duration="120"/>
   <frame tileid="8" duration="120"/>
   <frame tileid="9" duration="120"/>
  </animation>
 </tile>
 <tile id="10" type="spring"/>
 <tile id="16" type="critter">
  <animation>
   <frame tileid="16" duration="140"/>
   <frame tileid="17" duration="140"/>
   <frame tileid="18" duration="140"/>
   <frame tileid="19" duration="140"/>
  </animation>
 </tile>
 <tile id="20" type="critter">
  <animation>
   <frame tileid="20" duration="140"/>
   <frame tileid="21" duration="140"/>
   <frame tileid="22" duration="140"/>
   <frame tileid="23" duration="140"/>
  </animation>
 </tile>
 <tile id="24" type="critter">
  <animation>
   <frame tileid="24" duration="140"/>
   <frame tileid="25" duration="140"/>
   <frame tileid="26" duration="140"/>
   <frame tileid="27" duration="140"/>
  </animation>
 </tile>
 <tile id="28" type="bat">
  <animation>
   <frame tileid="28" duration="90"/>
   <frame tileid="29" duration="90"/>
   <frame tileid="30" duration="90"/>
   <frame tileid="31" duration="90"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="160"/>
   <frame tileid="33" duration="160"/>
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="260"/>
   <frame tileid="35" duration="260"/>
   <frame tileid="36" duration="260"/>
   <frame tileid="37" duration="260"/>
  </animation>
 </tile>
</tileset>
