#include "engine/simulations/enclosure/mesh/face_names.h"

namespace warpfield {

int FaceNames::numberOf(const QString& name) {
    const auto [entry, isNew] = numberOfName_.try_emplace(name, static_cast<int>(names_.size()));
    if (isNew)
        names_ << name;
    return entry->second;
}

void FaceNames::push(int face, int name) {
    if (top(face) == name)
        return;
    const Stack stack{name, stackOfFace_[face]};
    const auto [entry, isNew] = numberOfStack_.try_emplace(stack, static_cast<int>(stacks_.size()));
    if (isNew)
        stacks_.push_back(stack);
    stackOfFace_[face] = entry->second;
}

void FaceNames::finish(rays::Mesh& mesh, Boundary& boundary) const {
    std::vector<int> places(names_.size(), -1); // Of each name in the boundary's list.
    const auto placeOf = [&](int name) {
        if (places[name] < 0) {
            places[name] = static_cast<int>(boundary.names.size());
            boundary.names << names_[name];
        }
        return places[name];
    };

    std::vector<bool> isWall(names_.size());
    for (const int stack : stackOfFace_)
        isWall[stacks_[stack].top] = true;
    mesh.wallNames.clear();
    for (int name = 0; name < names_.size(); ++name)
        if (isWall[name])
            mesh.wallNames.push_back(boundary.names.at(placeOf(name)).toStdString());

    boundary.parts.resize(mesh.wallNames.size());
    std::vector<int> partOfStack(stacks_.size(), -1);
    for (int face = 0; face < std::ssize(mesh.faces); ++face) {
        const int wall = mesh.faces[face].wall = places[top(face)];
        int& part = partOfStack[stackOfFace_[face]];
        if (part < 0) {
            part = boundary.parts[wall].empty() ? wall : static_cast<int>(boundary.parts.size());
            std::vector<int>& names = part == wall ? boundary.parts[wall] : boundary.parts.emplace_back();
            for (int stack = stackOfFace_[face]; stack >= 0; stack = stacks_[stack].rest)
                names.push_back(placeOf(stacks_[stack].top));
        }
        boundary.partOfFace.push_back(part);
    }
}

} // namespace warpfield
