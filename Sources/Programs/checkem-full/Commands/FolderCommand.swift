import Arguments
import Folders
import Glibc
import Platform
import Support
import Terminal

/// The process in which `UserFolders` touches a folder. It prints the answer, or a failure in JSON on standard error.
enum FolderCommand {
    static let command = Command(
        UserFolders.command, "do one thing in a folder that may not answer", operands: [Operand("TASK")],
        isHidden: true
    ) { invocation in
        do {
            let task = try JSON.decode(FolderTask.self, from: invocation.operands.first ?? "")
            try Console.write(task.perform { try Prompt.input(limit: Limits.backupBytes) })
        } catch {
            Console.note(try JSON.encode(Failure(error), style: .ascii))
            throw AlreadyReported()
        }
    }
}
