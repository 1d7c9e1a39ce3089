-- Reads the texture and the plane of every face.
local faces, floors = 0, 0
for _, brush in ipairs(bw.doc.brushes()) do
    for face in brush:faces() do
        local texture, _, _, up = face.texture, face:plane()
        faces = faces + 1
        if up > 0.7 and texture ~= "common/caulk" then
            floors = floors + 1
        end
    end
end
print(faces, floors)
