// Reads the words and numbers of a Gmsh file, text or binary, and never past its end.
#pragma once

#include "kernels/progress.h"

#include <QString>

#include <string_view>

namespace warpfield {

class GmshInput {
public:
    GmshInput(std::string_view bytes, const Progress& progress) : bytes_(bytes), progress_(progress) {}

    /// Moves past the next "$Name" line, and returns Name. Empty at the end of the file.
    std::string_view beginSection();
    /// Requires that all of the section has been read.
    void endSection();
    void skipSection();

    /// Whether the next three read bytes rather than text.
    void setBinary(bool binary) { binary_ = binary; }
    /// For a file from a 32-bit program.
    void setShortSizes() { shortSizes_ = true; }
    std::int32_t integer();
    /// A size_t of format 4.
    std::int64_t size();
    double real();

    // These are text in every file.
    std::int64_t textInteger();
    double textReal();
    [[nodiscard]] bool atNumber() const;
    /// The rest of the line, or what lies between its first and its last quote.
    QString name();
    /// Binary data begin straight after the end of a line.
    void endLine();

    /// Refuses a count of more items than the rest of the file has room for.
    std::size_t plausible(std::int64_t count, int numbersEach) const;
    void reportProgress() const { progress_.count("Reading the mesh", at_, bytes_.size()); }
    [[noreturn]] void damaged(const QString& fault) const;

private:
    [[noreturn]] void cutShort() const;
    std::string_view word();
    template <typename T>
    T parsed();
    template <typename T>
    T raw();

    std::string_view bytes_;
    const Progress& progress_;
    std::size_t at_ = 0;
    std::string_view section_;
    bool binary_ = false;
    bool shortSizes_ = false;
};

} // namespace warpfield
