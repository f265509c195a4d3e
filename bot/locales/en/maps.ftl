refusal-file-empty = That file is empty. Save or export it again, and upload the new one.
refusal-map-dungeon-scrawl = That is Dungeon Scrawl's own file (.ds), which I cannot read. Export the map from there as a PNG picture, and give its squares in `size`.
refusal-map-dungeondraft = That is Dungeondraft's own file (.dungeondraft_map), which I cannot read. Export the map from there as Universal VTT (.dd2vtt).
refusal-map-tiled = That is a Tiled map (.tmx or .tmj), which I cannot read. Use Tiled's Export As Image, and give the picture's squares in `size`.
refusal-map-hexes = That scene has a grid of hexes, and I play on squares. Give it a square grid in Foundry and export it again, or upload its picture with a `size`.

refusal-picture-too-big = That picture is over { $limit } megapixels ({ $webp } for WebP). Use a copy with 70 pixels a square or fewer.
refusal-picture-needs-size = How many squares is that picture? Send it again with `size`, across and then down. These would fit its { $pixels } pixels: { $sizes }.
refusal-picture-shape = { $size } squares do not fit a picture of { $pixels } pixels. Send it again with its squares in `size`, across and then down, counting any border. These would fit: { $sizes }.
refusal-size-needs-picture = That map has its own squares, so leave `size` out. It is for a picture, or a plain room.
refusal-indoors-on-the-ground = `indoors` takes squares of the ground floor only, and { $text } is not one.

refusal-art-needs-map = `art` goes under another map. To play on a picture alone, attach it as `map`.
refusal-art-with-picture = That map is a picture already, so leave `art` out. To give a picture walls, attach it as `art`, with a text map or a Foundry scene as `map`.
refusal-art-with-pasted-map = The form for a pasted map cannot carry a picture. Save the map as a .txt file, and attach that as `map`, with `art`.
refusal-art-shape = A picture of { $pixels } pixels does not fit a map of { $size } squares. Crop it to the map's edges, or draw the map out to the picture's.
