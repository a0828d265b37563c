import Access
import Arguments
import BackupPolicy
import Backups
import Context
import Terminal

/// `backup` and `follow` as the daemon runs them: without a prompt, and with every failure in the answer.
enum JobCommand {
    static let command = Command(
        "job", "back up or follow the phone for checkemd",
        operands: [Operand("JOB", .one, .oneOf(BackgroundJob.allCases.map(\.rawValue)))], isHidden: true
    ) { invocation, context in
        guard let job = invocation.operands.first.flatMap(BackgroundJob.init) else {
            throw Misuse("there is no such job")
        }
        try Console.print(json: job.run(in: context))
    }
}
