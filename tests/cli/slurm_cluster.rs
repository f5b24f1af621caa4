//! A Slurm cluster of one node, on loopback and in a temporary folder.

use crate::place::{Place, Ran, has, skip, wait_until};
use std::fs;
use std::net::{TcpListener, ToSocketAddrs};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const TOOLS: [&str; 9] =
    ["munged", "mungekey", "slurmctld", "slurmd", "sbatch", "squeue", "scancel", "sinfo", "scontrol"];
/// How `/proc/net/tcp` marks a socket that listens.
const LISTENING: &str = "0A";

pub struct Cluster {
    place: Place,
    daemons: Vec<Child>,
}

impl Cluster {
    /// `None` if the test is skipped.
    pub fn start() -> Option<Self> {
        if !TOOLS.into_iter().all(has) {
            return None;
        }
        // The daemons listen on the address of the host's name, and can be given no other.
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        if !(host.as_str(), 0).to_socket_addrs().is_ok_and(|mut all| all.all(|address| address.ip().is_loopback())) {
            skip("the host's name does not stand for loopback, so Slurm would listen on the network");
            return None;
        }

        let mut cluster = Self { place: Place::new(), daemons: Vec::new() };
        cluster.start_munge();
        cluster.place.write("slurm.conf", cluster.configuration(host.split('.').next().unwrap()));
        cluster.start_daemon("slurmctld", "-D");
        cluster.start_daemon("slurmd", "-D -N node");
        wait_until("the node is idle", || {
            std::thread::sleep(Duration::from_millis(100));
            cluster.ask("sinfo", "--noheader --format=%T").trim() == "idle"
        });
        Some(cluster)
    }

    fn start_munge(&mut self) {
        // Munge insists that everyone can reach its socket.
        fs::set_permissions(self.place.path(""), fs::Permissions::from_mode(0o711)).unwrap();
        Ran::of(&mut self.place.tool("mungekey", "--create --keyfile=munge.key")).exits(0);
        let files = ["socket", "key-file", "pid-file", "seed-file"].map(|flag| {
            let name = format!("munge.{}", flag.trim_end_matches("-file"));
            format!("'--{flag}={}'", self.place.path(&name).display())
        });
        self.start_daemon("munged", &format!("--foreground {}", files.join(" ")));
        wait_until("munge listens", || self.place.path("munge.socket").exists());
    }

    fn configuration(&self, host: &str) -> String {
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [controller_port, node_port] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let user = Ran::of(&mut self.place.tool("id", "-un")).out;
        let (user, folder) = (user.trim(), self.place.path(""));
        let folder = folder.display();
        // The node claims many cores, so that no test waits for another's shards.
        format!(
            "ClusterName=test
            SlurmctldHost={host}(127.0.0.1)
            SlurmctldPort={controller_port}
            SlurmdPort={node_port}
            CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
            SlurmUser={user}
            SlurmdUser={user}
            AuthInfo=socket={folder}munge.socket
            StateSaveLocation={folder}state
            SlurmdSpoolDir={folder}spool
            SlurmctldPidFile={folder}slurmctld.pid
            SlurmdPidFile={folder}slurmd.pid
            MailProg=/bin/true
            ProctrackType=proctrack/linuxproc
            TaskPlugin=task/none
            MpiDefault=none
            SelectType=select/cons_tres
            SelectTypeParameters=CR_CPU
            SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
            SlurmdParameters=config_overrides
            ReturnToService=2
            NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=64
            PartitionName=all Nodes=node Default=YES MaxTime=5 State=UP\n"
        )
    }

    fn start_daemon(&mut self, daemon: &str, arguments: &str) {
        let log = fs::File::create(self.place.path(&format!("{daemon}.log"))).unwrap();
        let mut command = self.place.tool(daemon, arguments);
        self.direct(&mut command).stdout(Stdio::null()).stderr(log);
        self.daemons.push(command.spawn().unwrap());
    }

    /// Points a command at this cluster, and at no other.
    pub fn direct<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        for (name, _) in std::env::vars_os() {
            if ["SLURM", "SBATCH_", "SQUEUE_", "SCANCEL_"].iter().any(|start| name.to_string_lossy().starts_with(start))
            {
                command.env_remove(name);
            }
        }
        command.env("SLURM_CONF", self.place.path("slurm.conf"))
    }

    /// What one of Slurm's commands prints.
    pub fn ask(&self, tool: &str, arguments: &str) -> String {
        Ran::of(self.direct(&mut self.place.tool(tool, arguments))).out
    }

    /// Of the daemons' TCP sockets, as `/proc` writes them, without their ports.
    pub fn listening_addresses(&self) -> Vec<String> {
        let descriptors =
            self.daemons.iter().flat_map(|daemon| fs::read_dir(format!("/proc/{}/fd", daemon.id())).unwrap());
        let open: Vec<_> = descriptors.flatten().filter_map(|entry| fs::read_link(entry.path()).ok()).collect();

        let mut addresses = Vec::new();
        for table in ["tcp", "tcp6"] {
            for line in fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default().lines() {
                let fields: Vec<&str> = line.split_whitespace().collect();
                if fields[3] == LISTENING && open.contains(&format!("socket:[{}]", fields[9]).into()) {
                    addresses.push(fields[1].split(':').next().unwrap().to_owned());
                }
            }
        }
        addresses
    }

    /// A job's processes would outlive the daemons.
    fn cancel_all_jobs(&self) {
        self.ask("scancel", "--partition=all");
        let start = Instant::now();
        while !self.ask("squeue", "--noheader").is_empty() && start.elapsed() < Duration::from_secs(10) {
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if self.place.path("slurm.conf").exists() {
            self.cancel_all_jobs();
        }
        for daemon in self.daemons.iter_mut().rev() {
            let _ = daemon.kill();
            let _ = daemon.wait();
        }
        if std::thread::panicking() {
            for log in ["munged.log", "slurmctld.log", "slurmd.log"] {
                eprintln!("{log}:\n{:.3000}", fs::read_to_string(self.place.path(log)).unwrap_or_default());
            }
        }
    }
}
