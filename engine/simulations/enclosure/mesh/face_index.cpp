#include "engine/simulations/enclosure/mesh/face_index.h"

namespace warpfield {

FaceIndex::FaceIndex(const rays::Mesh& mesh) {
    faces_.reserve(mesh.faces.size());
    for (const rays::Face& face : mesh.faces)
        faces_.emplace_back(inRisingOrder(fileNodesOf(mesh, face)), static_cast<int>(faces_.size()));
    std::ranges::sort(faces_);
}

Pieces<int, 2> FaceIndex::facesOn(const TriangleNodes& nodes) const {
    const TriangleNodes key = inRisingOrder(nodes);
    Pieces<int, 2> found;
    for (auto entry = std::ranges::lower_bound(faces_, std::pair{key, 0});
         entry != faces_.end() && entry->first == key; ++entry)
        found.add(entry->second);
    return found;
}

} // namespace warpfield
