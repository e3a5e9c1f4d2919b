<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="village" tilewidth="16" tileheight="16" tilecount="368" columns="16">
 <image source="village.png" width="256" height="368"/>
 <tile id="112">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="112" duration="260"/>
   <frame tileid="128" duration="260"/>
   <frame tileid="144" duration="260"/>
   <frame tileid="160" duration="260"/>
  </animation>
 </tile>
 <tile id="113">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="113" duration="260"/>
   <frame tileid="129" duration="260"/>
   <frame tileid="145" duration="260"/>
   <frame tileid="161" duration="260"/>
  </animation>
 </tile>
 <tile id="114">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="114" duration="260"/>
   <frame tileid="130" duration="260"/>
   <frame tileid="146" duration="260"/>
   <frame tileid="162" duration="260"/>
  </animation>
 </tile>
 <tile id="115">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="115" duration="260"/>
   <frame tileid="131" duration="260"/>
   <frame tileid="147" duration="260"/>
   <frame tileid="163" duration="260"/>
  </animation>
 </tile>
 <tile id="116">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="116" duration="260"/>
   <frame tileid="132" duration="260"/>
   <frame tileid="148" duration="260"/>
   <frame tileid="164" duration="260"/>
  </animation>
 </tile>
 <tile id="117">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="117" duration="260"/>
   <frame tileid="133" duration="260"/>
   <frame tileid="149" duration="260"/>
   <frame tileid="165" duration="260"/>
  </animation>
 </tile>
 <tile id="118">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="118" duration="260"/>
   <frame tileid="134" duration="260"/>
   <frame tileid="150" duration="260"/>
   <frame tileid="166" duration="260"/>
  </animation>
 </tile>
 <tile id="119">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="119" duration="260"/>
   <frame tileid="135" duration="260"/>
   <frame tileid="151" duration="260"/>
   <frame tileid="167" duration="260"/>
  </animation>
 </tile>
 <tile id="120">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="120" duration="260"/>
   <frame tileid="136" duration="260"/>
   <frame tileid="152" duration="260"/>
   <frame tileid="168" duration="260"/>
  </animation>
 </tile>
 <tile id="121">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="121" duration="260"/>
   <frame tileid="137" duration="260"/>
   <frame tileid="153" duration="260"/>
   <frame tileid="169" duration="260"/>
  </animation>
 </tile>
 <tile id="122">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="122" duration="260"/>
   <frame tileid="138" duration="260"/>
   <frame tileid="154" duration="260"/>
   <frame tileid="170" duration="260"/>
  </animation>
 </tile>
 <tile id="123">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="123" duration="260"/>
   <frame tileid="139" duration="260"/>
   <frame tileid="155" duration="260"/>
   <frame tileid="171" duration="260"/>
  </animation>
 </tile>
 <tile id="124">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="124" duration="260"/>
   <frame tileid="140" duration="260"/>
   <frame tileid="156" duration="260"/>
   <frame tileid="172" duration="260"/>
  </animation>
 </tile>
 <tile id="125">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="125" duration="260"/>
   <frame tileid="141" duration="260"/>
   <frame tileid="157" duration="260"/>
   <frame tileid="173" duration="260"/>
  </animation>
 </tile>
 <tile id="126">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="126" duration="260"/>
   <frame tileid="142" duration="260"/>
   <frame tileid="158" duration="260"/>
   <frame tileid="174" duration="260"/>
  </animation>
 </tile>
 <tile id="127">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="127" duration="260"/>
   <frame tileid="143" duration="260"/>
   <frame tileid="159" duration="260"/>
   <frame tileid="175" duration="260"/>
  </animation>
 </tile>
 <tile id="176">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="176" duration="260"/>
   <frame tileid="192" duration="260"/>
   <frame tileid="208" duration="260"/>
   <frame tileid="224" duration="260"/>
  </animation>
 </tile>
 <tile id="177">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="177" duration="260"/>
   <frame tileid="193" duration="260"/>
   <frame tileid="209" duration="260"/>
   <frame tileid="225" duration="260"/>
  </animation>
 </tile>
 <tile id="178">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="178" duration="260"/>
   <frame tileid="194" duration="260"/>
   <frame tileid="210" duration="260"/>
   <frame tileid="226" duration="260"/>
  </animation>
 </tile>
 <tile id="179">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="179" duration="260"/>
   <frame tileid="195" duration="260"/>
   <frame tileid="211" duration="260"/>
   <frame tileid="227" duration="260"/>
  </animation>
 </tile>
 <tile id="180">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="180" duration="260"/>
   <frame tileid="196" duration="260"/>
   <frame tileid="212" duration="260"/>
   <frame tileid="228" duration="260"/>
  </animation>
 </tile>
 <tile id="181">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="181" duration="260"/>
   <frame tileid="197" duration="260"/>
   <frame tileid="213" duration="260"/>
   <frame tileid="229" duration="260"/>
  </animation>
 </tile>
 <tile id="182">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="182" duration="260"/>
   <frame tileid="198" duration="260"/>
   <frame tileid="214" duration="260"/>
   <frame tileid="230" duration="260"/>
  </animation>
 </tile>
 <tile id="183">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="183" duration="260"/>
   <frame tileid="199" duration="260"/>
   <frame tileid="215" duration="260"/>
   <frame tileid="231" duration="260"/>
  </animation>
 </tile>
 <tile id="184">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="184" duration="260"/>
   <frame tileid="200" duration="260"/>
   <frame tileid="216" duration="260"/>
   <frame tileid="232" duration="260"/>
  </animation>
 </tile>
 <tile id="185">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="185" duration="260"/>
   <frame tileid="201" duration="260"/>
   <frame tileid="217" duration="260"/>
   <frame tileid="233" duration="260"/>
  </animation>
 </tile>
 <tile id="186">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="186" duration="260"/>
   <frame tileid="202" duration="260"/>
   <frame tileid="218" duration="260"/>
   <frame tileid="234" duration="260"/>
  </animation>
 </tile>
 <tile id="187">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="187" duration="260"/>
   <frame tileid="203" duration="260"/>
   <frame tileid="219" duration="260"/>
   <frame tileid="235" duration="260"/>
  </animation>
 </tile>
 <tile id="188">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="188" duration="260"/>
   <frame tileid="204" duration="260"/>
   <frame tileid="220" duration="260"/>
   <frame tileid="236" duration="260"/>
  </animation>
 </tile>
 <tile id="189">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="189" duration="260"/>
   <frame tileid="205" duration="260"/>
   <frame tileid="221" duration="260"/>
   <frame tileid="237" duration="260"/>
  </animation>
 </tile>
 <tile id="190">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="190" duration="260"/>
   <frame tileid="206" duration="260"/>
   <frame tileid="222" duration="260"/>
   <frame tileid="238" duration="260"/>
  </animation>
 </tile>
 <tile id="191">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="191" duration="260"/>
   <frame tileid="207" duration="260"/>
   <frame tileid="223" duration="260"/>
   <frame tileid="239" duration="260"/>
  </animation>
 </tile>
 <tile id="256">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="257">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="258">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="259">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="260">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="261">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="262">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="263">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="264">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="265">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="266">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="267">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="268">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="269">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="270">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="271">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="272">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="273">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="274">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="275">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="276">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="277">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="278">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="279">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="280">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="281">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="282">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="283">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="284">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="285">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="286">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="287">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="288">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="289">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="290">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="291">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="292">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="293">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="294">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="295">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="296">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="297">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="298">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="299">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="300">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="301">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="302">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="303">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="341">
  <animation>
   <frame tileid="341" duration="110"/>
   <frame tileid="342" duration="110"/>
   <frame tileid="343" duration="110"/>
   <frame tileid="344" duration="110"/>
  </animation>
 </tile>
 <tile id="345">
  <animation>
   <frame tileid="345" duration="110"/>
   <frame tileid="346" duration="110"/>
   <frame tileid="347" duration="110"/>
   <frame tileid="348" duration="110"/>
  </animation>
 </tile>
 <tile id="349">
  <animation>
   <frame tileid="349" duration="110"/>
   <frame tileid="350" duration="110"/>
   <frame tileid="351" duration="110"/>
   <frame tileid="352" duration="110"/>
  </animation>
 </tile>
 <tile id="353">
  <animation>
   <frame tileid="353" duration="110"/>
   <frame tileid="354" duration="110"/>
   <frame tileid="355" duration="110"/>
   <frame tileid="356" duration="110"/>
  </animation>
 </tile>
 <tile id="357">
  <animation>
   <frame tileid="357" duration="110"/>
   <frame tileid="358" duration="110"/>
   <frame tileid="359" duration="110"/>
   <frame tileid="360" duration="110"/>
  </animation>
 </tile>
 <tile id="361">
  <animation>
   <frame tileid="361" duration="110"/>
   <frame tileid="362" duration="110"/>
   <frame tileid="363" duration="110"/>
   <frame tileid="364" duration="110"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Long grass" type="corner" tile="24">
   <wangcolor name="Long grass" color="#62a64c" tile="-1" probability="1"/>
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="19" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="21" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="23" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="29" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="32" wangid="0,1,0,1,0,1,0,1"/>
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
  </wangset>
  <wangset name="Path" type="corner" tile="56">
   <wangcolor name="Path" color="#ebcd92" tile="-1" probability="1"/>
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,1"/>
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
   <wangtile tileid="64" wangid="0,1,0,1,0,1,0,1"/>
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
  </wangset>
  <wangset name="Cobbles" type="corner" tile="88">
   <wangcolor name="Cobbles" color="#dccbb0" tile="-1" probability="1"/>
   <wangtile tileid="80" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="81" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="82" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="83" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="84" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="85" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="86" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="87" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="89" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="90" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="91" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="92" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="93" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="94" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="95" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="96" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="97" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="98" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="100" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="101" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="102" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="103" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="104" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="105" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="106" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="107" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="108" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="109" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="110" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="111" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Water" type="corner" tile="120">
   <wangcolor name="Water" color="#369dc0" tile="-1" probability="1"/>
   <wangtile tileid="112" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="113" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="114" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="115" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="116" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="117" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="118" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="119" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="120" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="121" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="122" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="123" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="124" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="125" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="126" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="127" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="177" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="178" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="179" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="180" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="181" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="182" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="183" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="184" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="185" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="186" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="187" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="188" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="189" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="190" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="191" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Deep water" type="corner" tile="248">
   <wangcolor name="Deep water" color="#2c7bb0" tile="-1" probability="1"/>
   <wangtile tileid="240" wangid="0,1,0,1,0,1,0,1"/>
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
  </wangset>
  <wangset name="Cliff foot" type="corner" tile="264">
   <wangcolor name="Cliff foot" color="#877684" tile="-1" probability="1"/>
   <wangtile tileid="256" wangid="0,1,0,1,0,1,0,1"/>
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
   <wangtile tileid="272" wangid="0,1,0,1,0,1,0,1"/>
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
   <wangtile tileid="288" wangid="0,1,0,1,0,1,0,1"/>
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
   <wangtile tileid="304" wangid="0,1,0,1,0,1,0,1"/>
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
   <wangtile tileid="320" wangid="0,1,0,1,0,1,0,1"/>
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
  </wangset>
 </wangsets>
</tileset>
