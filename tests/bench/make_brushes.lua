-- Makes 100,000 cubes.
for i = 0, 99999 do
    local x, y, z = i % 100 * 32, i // 100 % 100 * 32, i // 10000 * 32
    bw.doc.add_box({x, y, z}, {x + 16, y + 16, z + 16}, "base/wall")
end
