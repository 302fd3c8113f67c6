<?xml version="1.0" encoding="UTF-8"?>
<map version="1" format="wed" size="1149" crc32="f11511ac">
 <layout id="1" text="|{ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ }"/>
 <layout id="2" text="|{|%09_|%09_ _ _ _|}"/>
 <header version="711"/>
 <world type="0" textures="room.$$w" palette="palette.pcx">
  <brush label="// 0" vertices="8" faces="6">
   <vertex at="0 0 32"/>
   <vertex at="64 0 32"/>
   <vertex at="64 64 32"/>
   <vertex at="0 64 32"/>
   <vertex at="0 0 0"/>
   <vertex at="64 0 0"/>
   <vertex at="64 64 0"/>
   <vertex at="0 64 0"/>
   <face corners="3 2 1 0" texture="stone" uvs="0 0 1 0 1 1" u="1 0 0 0" v="0 -1 0 0" flags="1001" ambient="0" albedo="50" material="ndef"/>
   <face corners="4 5 6 7" texture="stone" u="1 0 0 0" v="0 -1 0 0" flags="1001" ambient="0" albedo="50" material="ndef"/>
   <face corners="0 1 5 4" texture="stone" u="1 0 0 0" v="0 0 -1 0" flags="1001" ambient="0" albedo="50" material="ndef"/>
   <face corners="1 2 6 5" texture="stone" u="0 1 0 0" v="0 0 -1 0" flags="1001" ambient="0" albedo="50" material="ndef"/>
   <face corners="2 3 7 6" texture="stone" u="1 0 0 0" v="0 0 -1 0" flags="1001" ambient="0" albedo="50" material="ndef"/>
   <face corners="3 0 4 7" texture="stone" u="0 1 0 0" v="0 0 -1 0" flags="1001" ambient="0" albedo="50" material="ndef"/>
   <block flags="0010" material="ndef" number="0"/>
  </brush>
 </world>
 <sun type="5" azimuth="0" elevation="60"/>
 <position label="//start" type="1" at="-192 -64 24" angles="0 0 0" name="pos_000"/>
 <light label="//light" type="2" at="-128 0 144" angles="0 0 0" color="100 100 100" range="300" flags="0000"/>
 <light label="//light" type="2" at="192 -96 64" angles="0 0 0" color="50 75 100" range="200" flags="0000"/>
 <model label="//model" type="7" at="320 0 24" angles="180 0 0" scale="1 1 1" file="guard.mdl" name="guard_mdl_000" action="patrol" skills="40 0 0 0 0 0 0 0" more-skills="0 0 0 0 0 0 0 0 0 0 0 0" flags="0000" ambient="0" albedo="50" path="1" attached="0"/>
 <sound label="//sound" type="4" at="192 -96 0" angles="0 0 0" file="water.wav" flags="0000" volume="80" reserved="0 1" range="400"/>
 <path label="//path" type="6" name="path_000" nodes="3" size="13">
  <node at="320 0 24"/>
  <node at="64 0 24"/>
  <node at="64 128 24"/>
  <skills values="0 0 0 0 0 0"/>
  <skills values="2 0 0 0 0 0"/>
  <skills values="0 0 0 0 0 0"/>
  <edge from="1" to="2" length="256" bezier="0" weight="0" skill="0"/>
  <edge from="2" to="3" length="128" bezier="0" weight="0" skill="0"/>
 </path>
 <model type="3" at="1 2 3" angles="0 0 0" scale="1 1 1" file="a.mdl" name="a" action="ndef" skills="0 0 0 0 0 0 0 0" flags="0000" ambient="0" layout="1"/>
 <unknown words="8 a { b }" layout="2"/>
</map>
