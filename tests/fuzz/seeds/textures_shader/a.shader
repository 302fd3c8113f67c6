// a
textures/a/b {
qer_editorimage a.tga
surfaceparm water /* c */
skyparms env/x - -
{
map $lightmap
}
{
animMap 5 a b
alphaFunc GE128
}
}
