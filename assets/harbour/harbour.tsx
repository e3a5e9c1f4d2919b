<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="harbour" tilewidth="16" tileheight="16" tilecount="608" columns="16">
 <image source="tiles.png" width="256" height="608"/>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="400"/>
   <frame tileid="81" duration="250"/>
   <frame tileid="97" duration="250"/>
   <frame tileid="113" duration="400"/>
   <frame tileid="97" duration="250"/>
   <frame tileid="81" duration="250"/>
  </animation>
 </tile>
 <tile id="66">
  <animation>
   <frame tileid="66" duration="400"/>
   <frame tileid="82" duration="250"/>
   <frame tileid="98" duration="250"/>
   <frame tileid="114" duration="400"/>
   <frame tileid="98" duration="250"/>
   <frame tileid="82" duration="250"/>
  </animation>
 </tile>
 <tile id="67">
  <animation>
   <frame tileid="67" duration="400"/>
   <frame tileid="83" duration="250"/>
   <frame tileid="99" duration="250"/>
   <frame tileid="115" duration="400"/>
   <frame tileid="99" duration="250"/>
   <frame tileid="83" duration="250"/>
  </animation>
 </tile>
 <tile id="68">
  <animation>
   <frame tileid="68" duration="400"/>
   <frame tileid="84" duration="250"/>
   <frame tileid="100" duration="250"/>
   <frame tileid="116" duration="400"/>
   <frame tileid="100" duration="250"/>
   <frame tileid="84" duration="250"/>
  </animation>
 </tile>
 <tile id="69">
  <animation>
   <frame tileid="69" duration="400"/>
   <frame tileid="85" duration="250"/>
   <frame tileid="101" duration="250"/>
   <frame tileid="117" duration="400"/>
   <frame tileid="101" duration="250"/>
   <frame tileid="85" duration="250"/>
  </animation>
 </tile>
 <tile id="70">
  <animation>
   <frame tileid="70" duration="400"/>
   <frame tileid="86" duration="250"/>
   <frame tileid="102" duration="250"/>
   <frame tileid="118" duration="400"/>
   <frame tileid="102" duration="250"/>
   <frame tileid="86" duration="250"/>
  </animation>
 </tile>
 <tile id="71">
  <animation>
   <frame tileid="71" duration="400"/>
   <frame tileid="87" duration="250"/>
   <frame tileid="103" duration="250"/>
   <frame tileid="119" duration="400"/>
   <frame tileid="103" duration="250"/>
   <frame tileid="87" duration="250"/>
  </animation>
 </tile>
 <tile id="72">
  <animation>
   <frame tileid="72" duration="400"/>
   <frame tileid="88" duration="250"/>
   <frame tileid="104" duration="250"/>
   <frame tileid="120" duration="400"/>
   <frame tileid="104" duration="250"/>
   <frame tileid="88" duration="250"/>
  </animation>
 </tile>
 <tile id="73">
  <animation>
   <frame tileid="73" duration="400"/>
   <frame tileid="89" duration="250"/>
   <frame tileid="105" duration="250"/>
   <frame tileid="121" duration="400"/>
   <frame tileid="105" duration="250"/>
   <frame tileid="89" duration="250"/>
  </animation>
 </tile>
 <tile id="74">
  <animation>
   <frame tileid="74" duration="400"/>
   <frame tileid="90" duration="250"/>
   <frame tileid="106" duration="250"/>
   <frame tileid="122" duration="400"/>
   <frame tileid="106" duration="250"/>
   <frame tileid="90" duration="250"/>
  </animation>
 </tile>
 <tile id="75">
  <animation>
   <frame tileid="75" duration="400"/>
   <frame tileid="91" duration="250"/>
   <frame tileid="107" duration="250"/>
   <frame tileid="123" duration="400"/>
   <frame tileid="107" duration="250"/>
   <frame tileid="91" duration="250"/>
  </animation>
 </tile>
 <tile id="76">
  <animation>
   <frame tileid="76" duration="400"/>
   <frame tileid="92" duration="250"/>
   <frame tileid="108" duration="250"/>
   <frame tileid="124" duration="400"/>
   <frame tileid="108" duration="250"/>
   <frame tileid="92" duration="250"/>
  </animation>
 </tile>
 <tile id="77">
  <animation>
   <frame tileid="77" duration="400"/>
   <frame tileid="93" duration="250"/>
   <frame tileid="109" duration="250"/>
   <frame tileid="125" duration="400"/>
   <frame tileid="109" duration="250"/>
   <frame tileid="93" duration="250"/>
  </animation>
 </tile>
 <tile id="78">
  <animation>
   <frame tileid="78" duration="400"/>
   <frame tileid="94" duration="250"/>
   <frame tileid="110" duration="250"/>
   <frame tileid="126" duration="400"/>
   <frame tileid="110" duration="250"/>
   <frame tileid="94" duration="250"/>
  </animation>
 </tile>
 <tile id="129">
  <animation>
   <frame tileid="129" duration="400"/>
   <frame tileid="145" duration="250"/>
   <frame tileid="161" duration="250"/>
   <frame tileid="177" duration="400"/>
   <frame tileid="161" duration="250"/>
   <frame tileid="145" duration="250"/>
  </animation>
 </tile>
 <tile id="130">
  <animation>
   <frame tileid="130" duration="400"/>
   <frame tileid="146" duration="250"/>
   <frame tileid="162" duration="250"/>
   <frame tileid="178" duration="400"/>
   <frame tileid="162" duration="250"/>
   <frame tileid="146" duration="250"/>
  </animation>
 </tile>
 <tile id="131">
  <animation>
   <frame tileid="131" duration="400"/>
   <frame tileid="147" duration="250"/>
   <frame tileid="163" duration="250"/>
   <frame tileid="179" duration="400"/>
   <frame tileid="163" duration="250"/>
   <frame tileid="147" duration="250"/>
  </animation>
 </tile>
 <tile id="132">
  <animation>
   <frame tileid="132" duration="400"/>
   <frame tileid="148" duration="250"/>
   <frame tileid="164" duration="250"/>
   <frame tileid="180" duration="400"/>
   <frame tileid="164" duration="250"/>
   <frame tileid="148" duration="250"/>
  </animation>
 </tile>
 <tile id="133">
  <animation>
   <frame tileid="133" duration="400"/>
   <frame tileid="149" duration="250"/>
   <frame tileid="165" duration="250"/>
   <frame tileid="181" duration="400"/>
   <frame tileid="165" duration="250"/>
   <frame tileid="149" duration="250"/>
  </animation>
 </tile>
 <tile id="134">
  <animation>
   <frame tileid="134" duration="400"/>
   <frame tileid="150" duration="250"/>
   <frame tileid="166" duration="250"/>
   <frame tileid="182" duration="400"/>
   <frame tileid="166" duration="250"/>
   <frame tileid="150" duration="250"/>
  </animation>
 </tile>
 <tile id="135">
  <animation>
   <frame tileid="135" duration="400"/>
   <frame tileid="151" duration="250"/>
   <frame tileid="167" duration="250"/>
   <frame tileid="183" duration="400"/>
   <frame tileid="167" duration="250"/>
   <frame tileid="151" duration="250"/>
  </animation>
 </tile>
 <tile id="136">
  <animation>
   <frame tileid="136" duration="400"/>
   <frame tileid="152" duration="250"/>
   <frame tileid="168" duration="250"/>
   <frame tileid="184" duration="400"/>
   <frame tileid="168" duration="250"/>
   <frame tileid="152" duration="250"/>
  </animation>
 </tile>
 <tile id="137">
  <animation>
   <frame tileid="137" duration="400"/>
   <frame tileid="153" duration="250"/>
   <frame tileid="169" duration="250"/>
   <frame tileid="185" duration="400"/>
   <frame tileid="169" duration="250"/>
   <frame tileid="153" duration="250"/>
  </animation>
 </tile>
 <tile id="138">
  <animation>
   <frame tileid="138" duration="400"/>
   <frame tileid="154" duration="250"/>
   <frame tileid="170" duration="250"/>
   <frame tileid="186" duration="400"/>
   <frame tileid="170" duration="250"/>
   <frame tileid="154" duration="250"/>
  </animation>
 </tile>
 <tile id="139">
  <animation>
   <frame tileid="139" duration="400"/>
   <frame tileid="155" duration="250"/>
   <frame tileid="171" duration="250"/>
   <frame tileid="187" duration="400"/>
   <frame tileid="171" duration="250"/>
   <frame tileid="155" duration="250"/>
  </animation>
 </tile>
 <tile id="140">
  <animation>
   <frame tileid="140" duration="400"/>
   <frame tileid="156" duration="250"/>
   <frame tileid="172" duration="250"/>
   <frame tileid="188" duration="400"/>
   <frame tileid="172" duration="250"/>
   <frame tileid="156" duration="250"/>
  </animation>
 </tile>
 <tile id="141">
  <animation>
   <frame tileid="141" duration="400"/>
   <frame tileid="157" duration="250"/>
   <frame tileid="173" duration="250"/>
   <frame tileid="189" duration="400"/>
   <frame tileid="173" duration="250"/>
   <frame tileid="157" duration="250"/>
  </animation>
 </tile>
 <tile id="142">
  <animation>
   <frame tileid="142" duration="400"/>
   <frame tileid="158" duration="250"/>
   <frame tileid="174" duration="250"/>
   <frame tileid="190" duration="400"/>
   <frame tileid="174" duration="250"/>
   <frame tileid="158" duration="250"/>
  </animation>
 </tile>
 <tile id="463">
  <animation>
   <frame tileid="463" duration="300"/>
   <frame tileid="464" duration="300"/>
   <frame tileid="465" duration="300"/>
   <frame tileid="466" duration="300"/>
   <frame tileid="467" duration="300"/>
   <frame tileid="468" duration="300"/>
  </animation>
 </tile>
 <tile id="464">
  <animation>
   <frame tileid="464" duration="300"/>
   <frame tileid="465" duration="300"/>
   <frame tileid="466" duration="300"/>
   <frame tileid="467" duration="300"/>
   <frame tileid="468" duration="300"/>
   <frame tileid="463" duration="300"/>
  </animation>
 </tile>
 <tile id="465">
  <animation>
   <frame tileid="465" duration="300"/>
   <frame tileid="466" duration="300"/>
   <frame tileid="467" duration="300"/>
   <frame tileid="468" duration="300"/>
   <frame tileid="463" duration="300"/>
   <frame tileid="464" duration="300"/>
  </animation>
 </tile>
 <tile id="466">
  <animation>
   <frame tileid="466" duration="300"/>
   <frame tileid="467" duration="300"/>
   <frame tileid="468" duration="300"/>
   <frame tileid="463" duration="300"/>
   <frame tileid="464" duration="300"/>
   <frame tileid="465" duration="300"/>
  </animation>
 </tile>
 <tile id="467">
  <animation>
   <frame tileid="467" duration="300"/>
   <frame tileid="468" duration="300"/>
   <frame tileid="463" duration="300"/>
   <frame tileid="464" duration="300"/>
   <frame tileid="465" duration="300"/>
   <frame tileid="466" duration="300"/>
  </animation>
 </tile>
 <tile id="468">
  <animation>
   <frame tileid="468" duration="300"/>
   <frame tileid="463" duration="300"/>
   <frame tileid="464" duration="300"/>
   <frame tileid="465" duration="300"/>
   <frame tileid="466" duration="300"/>
   <frame tileid="467" duration="300"/>
  </animation>
 </tile>
 <tile id="469">
  <animation>
   <frame tileid="469" duration="300"/>
   <frame tileid="470" duration="300"/>
   <frame tileid="471" duration="300"/>
   <frame tileid="472" duration="300"/>
   <frame tileid="473" duration="300"/>
   <frame tileid="474" duration="300"/>
  </animation>
 </tile>
 <tile id="470">
  <animation>
   <frame tileid="470" duration="300"/>
   <frame tileid="471" duration="300"/>
   <frame tileid="472" duration="300"/>
   <frame tileid="473" duration="300"/>
   <frame tileid="474" duration="300"/>
   <frame tileid="469" duration="300"/>
  </animation>
 </tile>
 <tile id="471">
  <animation>
   <frame tileid="471" duration="300"/>
   <frame tileid="472" duration="300"/>
   <frame tileid="473" duration="300"/>
   <frame tileid="474" duration="300"/>
   <frame tileid="469" duration="300"/>
   <frame tileid="470" duration="300"/>
  </animation>
 </tile>
 <tile id="472">
  <animation>
   <frame tileid="472" duration="300"/>
   <frame tileid="473" duration="300"/>
   <frame tileid="474" duration="300"/>
   <frame tileid="469" duration="300"/>
   <frame tileid="470" duration="300"/>
   <frame tileid="471" duration="300"/>
  </animation>
 </tile>
 <tile id="473">
  <animation>
   <frame tileid="473" duration="300"/>
   <frame tileid="474" duration="300"/>
   <frame tileid="469" duration="300"/>
   <frame tileid="470" duration="300"/>
   <frame tileid="471" duration="300"/>
   <frame tileid="472" duration="300"/>
  </animation>
 </tile>
 <tile id="474">
  <animation>
   <frame tileid="474" duration="300"/>
   <frame tileid="469" duration="300"/>
   <frame tileid="470" duration="300"/>
   <frame tileid="471" duration="300"/>
   <frame tileid="472" duration="300"/>
   <frame tileid="473" duration="300"/>
  </animation>
 </tile>
 <tile id="475">
  <animation>
   <frame tileid="475" duration="300"/>
   <frame tileid="476" duration="300"/>
   <frame tileid="477" duration="300"/>
   <frame tileid="478" duration="300"/>
   <frame tileid="479" duration="300"/>
   <frame tileid="480" duration="300"/>
  </animation>
 </tile>
 <tile id="476">
  <animation>
   <frame tileid="476" duration="300"/>
   <frame tileid="477" duration="300"/>
   <frame tileid="478" duration="300"/>
   <frame tileid="479" duration="300"/>
   <frame tileid="480" duration="300"/>
   <frame tileid="475" duration="300"/>
  </animation>
 </tile>
 <tile id="477">
  <animation>
   <frame tileid="477" duration="300"/>
   <frame tileid="478" duration="300"/>
   <frame tileid="479" duration="300"/>
   <frame tileid="480" duration="300"/>
   <frame tileid="475" duration="300"/>
   <frame tileid="476" duration="300"/>
  </animation>
 </tile>
 <tile id="478">
  <animation>
   <frame tileid="478" duration="300"/>
   <frame tileid="479" duration="300"/>
   <frame tileid="480" duration="300"/>
   <frame tileid="475" duration="300"/>
   <frame tileid="476" duration="300"/>
   <frame tileid="477" duration="300"/>
  </animation>
 </tile>
 <tile id="479">
  <animation>
   <frame tileid="479" duration="300"/>
   <frame tileid="480" duration="300"/>
   <frame tileid="475" duration="300"/>
   <frame tileid="476" duration="300"/>
   <frame tileid="477" duration="300"/>
   <frame tileid="478" duration="300"/>
  </animation>
 </tile>
 <tile id="480">
  <animation>
   <frame tileid="480" duration="300"/>
   <frame tileid="475" duration="300"/>
   <frame tileid="476" duration="300"/>
   <frame tileid="477" duration="300"/>
   <frame tileid="478" duration="300"/>
   <frame tileid="479" duration="300"/>
  </animation>
 </tile>
 <tile id="481">
  <animation>
   <frame tileid="481" duration="150"/>
   <frame tileid="482" duration="150"/>
   <frame tileid="483" duration="150"/>
   <frame tileid="484" duration="150"/>
  </animation>
 </tile>
 <tile id="485">
  <animation>
   <frame tileid="485" duration="250"/>
   <frame tileid="486" duration="250"/>
   <frame tileid="487" duration="250"/>
   <frame tileid="488" duration="250"/>
  </animation>
 </tile>
 <tile id="489">
  <animation>
   <frame tileid="489" duration="150"/>
   <frame tileid="490" duration="150"/>
   <frame tileid="491" duration="150"/>
   <frame tileid="492" duration="150"/>
  </animation>
 </tile>
 <tile id="493">
  <animation>
   <frame tileid="493" duration="650"/>
   <frame tileid="494" duration="650"/>
  </animation>
 </tile>
 <tile id="495">
  <animation>
   <frame tileid="495" duration="200"/>
   <frame tileid="496" duration="200"/>
   <frame tileid="497" duration="200"/>
   <frame tileid="498" duration="200"/>
   <frame tileid="499" duration="200"/>
   <frame tileid="500" duration="200"/>
  </animation>
 </tile>
 <tile id="512">
  <animation>
   <frame tileid="512" duration="200"/>
   <frame tileid="515" duration="200"/>
   <frame tileid="518" duration="200"/>
   <frame tileid="521" duration="200"/>
   <frame tileid="524" duration="200"/>
   <frame tileid="560" duration="200"/>
  </animation>
 </tile>
 <tile id="513">
  <animation>
   <frame tileid="513" duration="200"/>
   <frame tileid="516" duration="200"/>
   <frame tileid="519" duration="200"/>
   <frame tileid="522" duration="200"/>
   <frame tileid="525" duration="200"/>
   <frame tileid="561" duration="200"/>
  </animation>
 </tile>
 <tile id="514">
  <animation>
   <frame tileid="514" duration="200"/>
   <frame tileid="517" duration="200"/>
   <frame tileid="520" duration="200"/>
   <frame tileid="523" duration="200"/>
   <frame tileid="526" duration="200"/>
   <frame tileid="562" duration="200"/>
  </animation>
 </tile>
 <tile id="528">
  <animation>
   <frame tileid="528" duration="200"/>
   <frame tileid="531" duration="200"/>
   <frame tileid="534" duration="200"/>
   <frame tileid="537" duration="200"/>
   <frame tileid="540" duration="200"/>
   <frame tileid="576" duration="200"/>
  </animation>
 </tile>
 <tile id="529">
  <animation>
   <frame tileid="529" duration="200"/>
   <frame tileid="532" duration="200"/>
   <frame tileid="535" duration="200"/>
   <frame tileid="538" duration="200"/>
   <frame tileid="541" duration="200"/>
   <frame tileid="577" duration="200"/>
  </animation>
 </tile>
 <tile id="530">
  <animation>
   <frame tileid="530" duration="200"/>
   <frame tileid="533" duration="200"/>
   <frame tileid="536" duration="200"/>
   <frame tileid="539" duration="200"/>
   <frame tileid="542" duration="200"/>
   <frame tileid="578" duration="200"/>
  </animation>
 </tile>
 <tile id="544">
  <animation>
   <frame tileid="544" duration="200"/>
   <frame tileid="547" duration="200"/>
   <frame tileid="550" duration="200"/>
   <frame tileid="553" duration="200"/>
   <frame tileid="556" duration="200"/>
   <frame tileid="592" duration="200"/>
  </animation>
 </tile>
 <tile id="545">
  <animation>
   <frame tileid="545" duration="200"/>
   <frame tileid="548" duration="200"/>
   <frame tileid="551" duration="200"/>
   <frame tileid="554" duration="200"/>
   <frame tileid="557" duration="200"/>
   <frame tileid="593" duration="200"/>
  </animation>
 </tile>
 <tile id="546">
  <animation>
   <frame tileid="546" duration="200"/>
   <frame tileid="549" duration="200"/>
   <frame tileid="552" duration="200"/>
   <frame tileid="555" duration="200"/>
   <frame tileid="558" duration="200"/>
   <frame tileid="594" duration="200"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Shoal" type="corner" tile="8">
   <wangcolor name="Shoal" color="#2c7bb0" tile="-1" probability="1"/>
   <wangcolor name="Deep water" color="#27639c" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="1" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="3" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="4" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="5" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="7" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="8" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="9" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="12" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="13" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="17" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="19" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="20" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="21" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="23" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="25" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="28" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="29" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Shallows" type="corner" tile="40">
   <wangcolor name="Shallows" color="#369dc0" tile="-1" probability="1"/>
   <wangtile tileid="33" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="35" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="45" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="49" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="53" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="56" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="59" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Beach" type="corner" tile="72">
   <wangcolor name="Beach" color="#f7e3ab" tile="-1" probability="1"/>
   <wangtile tileid="65" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="66" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="67" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="68" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="69" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="70" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="71" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="72" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="73" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="75" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="76" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="77" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="129" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="130" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="131" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="132" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="133" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="134" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="135" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="136" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="137" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="138" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="139" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="140" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="141" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="142" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Grass" type="corner" tile="200">
   <wangcolor name="Grass" color="#86c050" tile="-1" probability="1"/>
   <wangtile tileid="193" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="194" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="195" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="196" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="197" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="198" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="199" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="200" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="201" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="202" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="203" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="204" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="205" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="206" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="207" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="209" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="210" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="211" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="212" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="213" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="214" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="215" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="216" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="217" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="218" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="219" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="220" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="221" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="222" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="223" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="225" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="226" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="227" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="228" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="229" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="230" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="231" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="232" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="233" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="234" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="235" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="236" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="237" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="238" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="239" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Long grass" type="corner" tile="248">
   <wangcolor name="Long grass" color="#62a64c" tile="-1" probability="1"/>
   <wangtile tileid="241" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="242" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="243" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="244" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="245" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="246" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="247" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="248" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="249" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="250" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="251" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="252" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="253" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="254" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="255" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="257" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="258" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="259" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="260" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="261" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="262" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="263" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="264" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="265" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="266" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="267" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="268" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="269" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="270" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="271" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Path" type="corner" tile="280">
   <wangcolor name="Path" color="#ebcd92" tile="-1" probability="1"/>
   <wangtile tileid="273" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="274" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="275" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="276" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="277" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="278" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="279" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="280" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="281" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="282" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="283" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="284" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="285" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="286" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="287" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="289" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="290" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="291" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="292" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="293" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="294" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="295" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="296" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="297" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="298" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="299" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="300" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="301" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="302" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="303" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cliff top" type="corner" tile="312">
   <wangcolor name="Cliff top" color="#b8da66" tile="-1" probability="1"/>
   <wangtile tileid="305" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="306" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="307" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="308" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="309" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="310" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="311" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="312" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="313" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="314" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="315" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="316" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="317" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="318" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="319" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="321" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="322" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="323" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="324" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="325" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="326" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="327" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="328" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="329" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="330" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="331" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="332" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="333" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="334" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="335" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="337" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="338" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="339" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="340" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="341" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="342" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="343" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="344" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="345" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="346" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="347" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="348" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="349" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="350" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="351" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cliff foot" type="corner" tile="360">
   <wangcolor name="Cliff foot" color="#877684" tile="-1" probability="1"/>
   <wangtile tileid="353" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="354" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="355" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="356" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="357" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="358" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="359" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="360" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="361" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="362" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="363" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="364" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="365" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="366" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="367" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="369" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="370" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="371" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="372" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="373" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="374" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="375" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="376" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="377" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="378" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="379" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="380" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="381" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="382" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="383" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="385" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="386" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="387" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="388" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="389" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="390" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="391" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="392" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="393" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="394" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="395" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="396" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="397" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="398" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="399" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Quay" type="corner" tile="408">
   <wangcolor name="Quay" color="#dccbb0" tile="-1" probability="1"/>
   <wangtile tileid="401" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="402" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="403" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="404" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="405" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="406" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="407" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="408" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="409" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="410" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="411" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="412" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="413" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="414" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="415" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="417" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="418" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="419" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="420" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="421" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="422" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="423" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="424" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="425" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="426" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="427" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="428" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="429" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="430" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="431" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
