// The names that the faces of a boundary have been given, one over another.
#pragma once

#include "engine/simulations/enclosure/mesh/boundary.h"

namespace warpfield {

/// Each face has a stack of names, whose top is its wall. Faces with the same stack share it.
class FaceNames {
public:
    explicit FaceNames(std::size_t faces) : stackOfFace_(faces, -1) {}

    /// Walls come in the order in which their names were first numbered.
    int numberOf(const QString& name);
    [[nodiscard]] const QStringList& all() const { return names_; }
    void push(int face, int name);
    /// −1 if the face has no name yet.
    [[nodiscard]] int top(int face) const {
        return stackOfFace_[face] < 0 ? -1 : stacks_[stackOfFace_[face]].top;
    }

    /// Gives the mesh its walls, and the boundary its names and parts. Every face must have a name.
    void finish(rays::Mesh& mesh, Boundary& boundary) const;

private:
    struct Stack {
        int top;
        int rest; ///< Another stack, or −1.

        auto operator<=>(const Stack&) const = default;
    };

    QStringList names_;
    std::map<QString, int> numberOfName_;
    std::vector<Stack> stacks_;
    std::map<Stack, int> numberOfStack_;
    std::vector<int> stackOfFace_;
};

} // namespace warpfield
