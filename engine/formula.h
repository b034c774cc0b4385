// A number, or an expression in x, y, z and pi.
#pragma once

#include <QString>

#include <memory>

namespace warpfield {

class Formula {
public:
    /// Refuses text that is not a formula, and says where it goes wrong.
    explicit Formula(const QString& text);
    Formula(Formula&& other) noexcept;
    ~Formula();

    /// Not for use on two threads at once.
    double operator()(double x, double y, double z) const;

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

} // namespace warpfield
