#include "engine/simulations/kernel/toolchain/shared_file.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>

namespace warpfield {

Descriptor makeSharedFile() {
    Descriptor file(memfd_create("warpfield", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (file.get() < 0)
        failSystemCall("making shared memory");
    return file;
}

FileMapping::FileMapping(int file, std::size_t bytes) : size_(std::max<std::size_t>(bytes, 1)) {
    const auto length = static_cast<off_t>(size_);
    if (lseek(file, 0, SEEK_END) < length && ftruncate(file, length) != 0)
        failSystemCall("making shared memory");
    void* start = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (start == MAP_FAILED)
        failSystemCall("mapping shared memory");
    start_.reset(static_cast<std::byte*>(start), [size = size_](std::byte* mapped) { munmap(mapped, size); });
}

ChildOutput::ChildOutput(std::size_t capacity) : file_(makeSharedFile()) {
    if (ftruncate(file_.get(), static_cast<off_t>(capacity)) != 0 ||
        fcntl(file_.get(), F_ADD_SEALS, F_SEAL_GROW) != 0)
        failSystemCall("making shared memory");
}

// The two processes share their position in the file, and that is where the text ends.
std::string ChildOutput::text() const {
    std::string text(std::max<off_t>(lseek(file_.get(), 0, SEEK_CUR), 0), '\0');
    text.resize(std::max<ssize_t>(pread(file_.get(), text.data(), text.size(), 0), 0));
    return text;
}

void ChildOutput::keepFirst(std::size_t bytes) {
    lseek(file_.get(), static_cast<off_t>(bytes), SEEK_SET);
}

} // namespace warpfield
