// Tool textures: they instruct the compiler, and the game never draws them.

// Solid and sealing. For faces that no player can see.
textures/common/caulk
{
	surfaceparm nodraw
	surfaceparm nolightmap
	surfaceparm nomarks
}

// Stops players, but not shots or light.
textures/common/clip
{
	qer_trans 0.3
	surfaceparm nodraw
	surfaceparm nolightmap
	surfaceparm nomarks
	surfaceparm noimpact
	surfaceparm nonsolid
	surfaceparm playerclip
	surfaceparm trans
}

// For the brushes of trigger entities.
textures/common/trigger
{
	qer_trans 0.3
	surfaceparm nodraw
	surfaceparm nolightmap
	surfaceparm trans
}

// Makes the compiler split space along this face.
textures/common/hint
{
	qer_trans 0.3
	surfaceparm nodraw
	surfaceparm nonsolid
	surfaceparm structural
	surfaceparm trans
	surfaceparm noimpact
	surfaceparm hint
}

// For the other faces of a hint brush.
textures/common/skip
{
	qer_trans 0.3
	surfaceparm nodraw
	surfaceparm nonsolid
	surfaceparm structural
	surfaceparm trans
	surfaceparm skip
}

// The centre of this brush becomes the origin of its entity.
textures/common/origin
{
	surfaceparm nodraw
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm origin
}

// Solid, but lets light through and seals nothing. For the edges of glass and grates.
textures/common/nodraw
{
	qer_trans 0.3
	surfaceparm nodraw
	surfaceparm nolightmap
	surfaceparm nomarks
	surfaceparm trans
}
