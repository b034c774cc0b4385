#include "engine/input_file.h"

#include "engine/text.h"

#include <QFileInfo>
#include <QTextStream>

namespace warpfield {

QString readTextFile(const QString& path) {
    constexpr qint64 mostBytes = 512 << 20;
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        refuse(QString("Cannot read %1: it is not a plain file.").arg(path));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        refuse(QString("Cannot read %1: %2.").arg(path, file.errorString()));
    if (file.size() > mostBytes)
        refuse(QString("Cannot read %1: it is larger than the limit of 512 MiB.").arg(path));
    return QTextStream(&file).readAll();
}

} // namespace warpfield
