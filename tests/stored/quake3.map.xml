<?xml version="1.0" encoding="UTF-8"?>
<map version="1" format="quake3-bp" size="1566" crc32="a7520103">
 <entity>
  <property key="classname" value="worldspawn"/>
  <property key="message" value="Two brushes"/>
  <brush def="brushDef">
   <face points="0 0 0 0 96 0 0 0 32" matrix="-0.02706329386825 -0.015625 0.125 -0.00390625 0.00676582346706 -0.0625" texture="brick"/>
   <face points="64 96 32 64 96 0 64 0 32" matrix="0.015625 0 0 0 0.015625 0" texture="brick"/>
   <face points="0 0 0 0 0 32 64 0 0" matrix="0 0.015625 0.046875 0.015625 0 0.078125" texture="common/caulk"/>
   <face points="64 96 32 0 96 32 64 96 0" matrix="-0.02706329386825 -0.015625 0.125 -0.00390625 0.00676582346706 -0.0625" texture="brick"/>
   <face points="0 0 0 64 0 0 0 96 0" matrix="0 -0.015625 0 -0.015625 0 0" texture="brick"/>
   <face points="64 96 32 64 0 32 0 96 32" matrix="-0.015625 0 0.046875 0 0.015625 0.078125" texture="common/caulk"/>
  </brush>
  <comment text="// A rounded corner."/>
  <patch def="patchDef2" texture="room/brick" width="3" height="3" header="0 0 0">
   <column>
    <control at="320 192 0" st="0 0"/>
    <control at="320 192 96" st="0 -1.5"/>
    <control at="320 192 192" st="0 -3"/>
   </column>
   <column>
    <control at="384 192 0" st="1 0"/>
    <control at="384 192 96" st="1 -1.5"/>
    <control at="384 192 192" st="1 -3"/>
   </column>
   <column>
    <control at="384 128 0" st="2 0"/>
    <control at="384 128 96" st="2 -1.5"/>
    <control at="384 128 192" st="2 -3"/>
   </column>
  </patch>
  <brush def="brushDef">
   <face points="192 64 64 192 64 0 192 0 64" matrix="0.02706329386825 -0.015625 0.125 0.00390625 0.00676582346706 -0.0625" texture="brick"/>
   <face points="128 0 0 128 0 64 192 0 0" matrix="0.015625 0 0 0 0.015625 0" texture="brick"/>
   <face points="192 64 64 128 64 64 192 64 0" matrix="0 0.015625 0.046875 -0.015625 0 0.078125" texture="common/caulk"/>
   <face points="128 0 0 192 0 0 128 64 0" matrix="0.015625 -0.02706329386825 0.125 -0.00676582346706 -0.00390625 -0.0625" texture="brick"/>
   <face points="128 0 0 128 64 0 192 0 64" matrix="0 -0.01104854345604 1 0.015625 0 0" texture="brick"/>
  </brush>
 </entity>
 <entity>
  <property key="classname" value="light"/>
  <property key="origin" value="32 32 128"/>
  <property key="light" value="200"/>
  <property key="_color" value="1 0.5 0"/>
 </entity>
</map>
