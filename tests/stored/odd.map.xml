<?xml version="1.0" encoding="UTF-8"?>
<map version="1" format="quake2-valve" size="1113" crc32="438790ad" newline="crlf">
 <layout id="1" text="%ef%bb%bf_"/>
 <layout id="2" text="|( _ _ _ ) ( _ _ _ ) ( _ _ _ ) _ _ _ _%09_ _"/>
 <layout id="3" text=" _"/>
 <layout id="4" text="|( _ _ _ ) ( _ _ _ ) ( _ _ _ ) &quot;_&quot; [_ _ _ _][_ _ _ _] _ _ /* in */ _ _ _ _"/>
 <layout id="5" text="|%1a"/>
 <comment text="; from QuArK" layout="1"/>
 <comment text="# by hand"/>
 <comment text="/* a block%0d%0a } comment */"/>
 <entity>
  <property key="classname" value="worldspawn"/>
  <property key="message" value="%c7%ef café 5%25 &lt;&amp;&gt; \&quot;x\&quot;"/>
  <brush>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="0 0 0 0 96 0 0 0 32" texture="brick" offset="8 -4" rotation="30" scale="0,5 +2." layout="2"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="64 96 32 64 96 0 64 0 32" texture="brick" offset="0 0" rotation="0" scale="1 1"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="0 0 0 0 0 32 64 0 0" texture="old brick" u="1 0 0 3" v="0 0 -1 5" rotation="nan" scale="-1 1" contents="0" surface="1" value="0.75" layout="4"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="64 96 32 0 96 32 64 96 0" texture="brick" offset="8 -4" rotation="30" scale="0.5 2"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="0 0 0 64 0 0 0 96 0" texture="brick" offset="0 0" rotation="0" scale="1 1"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="64 96 32 64 0 32 0 96 32" texture="metal" offset="3 5" rotation="90" scale="-1 1"/>
   <comment text="// note" layout="3"/>
  </brush>
  <brush>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="192 64 64 192 64 0 192 0 64" texture="brick" offset="8 -4" rotation="30" scale="0.5 2"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="128 0 0 128 0 64 192 0 0" texture="brick" offset="0 0" rotation="0" scale="1 1"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="192 64 64 128 64 64 192 64 0" texture="metal" offset="3 5" rotation="90" scale="-1 1"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="128 0 0 192 0 0 128 64 0" texture="brick" offset="8 -4" rotation="30" scale="0.5 2"/>
   <comment text="// note" layout="3"/>
   <comment text="// &quot;k&quot; &quot;v&quot; {"/>
   <face points="128 0 0 128 64 0 192 0 64" texture="brick" offset="0 0" rotation="0" scale="1 1"/>
   <comment text="// note" layout="3"/>
  </brush>
 </entity>
 <entity>
  <property key="classname" value="light"/>
  <property key="origin" value="32 32 128"/>
  <property key="light" value="200"/>
  <property key="_color" value="1 0.5 0"/>
 </entity>
 <end layout="5"/>
</map>
