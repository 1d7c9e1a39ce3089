// A texture without a shader here is an ordinary lit wall.

textures/sandbox/sky
{
	qer_editorimage textures/sandbox/sky.jpg
	surfaceparm sky
	surfaceparm noimpact
	surfaceparm nolightmap
	q3map_sun 1 0.93 0.8 150 235 52
	q3map_lightimage textures/sandbox/sky.jpg
	q3map_skylight 90 3
	skyparms env/sandbox/day - -
}

textures/sandbox/water
{
	qer_editorimage textures/sandbox/water.jpg
	qer_trans 0.6
	surfaceparm water
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	{
		map textures/sandbox/water.jpg
		blendFunc blend
		alphaGen const 0.6
		tcMod turb 0 0.04 0 0.2
		tcMod scroll 0.02 0.01
	}
}

textures/sandbox/glass
{
	qer_editorimage textures/sandbox/glass.png
	qer_trans 0.8
	surfaceparm trans
	surfaceparm nolightmap
	{
		map textures/sandbox/glass.png
		blendFunc blend
	}
}

textures/sandbox/grate
{
	qer_editorimage textures/sandbox/grate.png
	qer_alphafunc gequal 0.5
	surfaceparm trans
	surfaceparm alphashadow
	surfaceparm metalsteps
	{
		map textures/sandbox/grate.png
		alphaFunc GE128
		depthWrite
	}
	{
		map $lightmap
		blendFunc filter
		depthFunc equal
	}
}

textures/sandbox/lamp
{
	qer_editorimage textures/sandbox/lamp.jpg
	q3map_surfacelight 600
	surfaceparm nolightmap
	surfaceparm nomarks
	{
		map textures/sandbox/lamp.jpg
	}
}

textures/sandbox/metal
{
	qer_editorimage textures/sandbox/metal.jpg
	surfaceparm metalsteps
	{
		map $lightmap
	}
	{
		map textures/sandbox/metal.jpg
		blendFunc filter
	}
}
