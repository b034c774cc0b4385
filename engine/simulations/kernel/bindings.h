// How the settings of a kernel's scene are written as text, and read from it.
#pragma once

#include "engine/core/binding.h"
#include "engine/simulations/kernel/settings.h"

namespace warpfield::workshop {

inline constexpr int mostCheckSizes = 32;

Binding sourceFile(const Member<SourceFile>& member);
/// `check` refuses bad text. `word`, if there is one, stands for no text.
Binding checkedText(const Member<QString>& member, const QString& syntax, const QString& word,
                    const std::function<void(const QString&)>& check = {});
Binding checkedList(const Member<QStringList>& member, const QString& syntax, QChar separator,
                    const std::function<void(const QStringList&)>& check = {});

Binding kernelSize();
Binding sizeList();
Binding swapPair();
Binding cardChoice();
/// For the common row `block`, which here may have three sides.
Binding solidBlock(const QStringList& stops);

} // namespace warpfield::workshop
