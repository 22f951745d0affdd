#!/bin/bash
# A one-node SLURM with two stand-in GPUs, from the Debian packages unpacked in $1/root.
# Run it in new network, mount, host-name and process namespaces: it then listens on loopback
# alone, changes no file outside $1, and leaves no process behind.
set -euo pipefail
dir=$1

hostname node
ip link set lo up
# Without an address besides 127.0.0.1, the resolver finds no IPv4 hosts.
ip address add 127.0.0.2/8 dev lo

mkdir -p "$dir"/{root/etc/slurm,state,spool}
echo "127.0.0.1 localhost node" > "$dir/root/etc/hosts"
cat > "$dir/root/etc/slurm/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=node(127.0.0.1)
SlurmUser=root
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldLogFile=$dir/slurmctld.log
SlurmdLogFile=$dir/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
ReturnToService=2
MinJobAge=3600
GresTypes=gpu
NodeName=node NodeAddr=127.0.0.1 CPUs=16 RealMemory=64000 Gres=gpu:2
PartitionName=main Nodes=node Default=YES State=UP
CONF
echo "Name=gpu File=/run/gpu[0-1]" > "$dir/root/etc/slurm/gres.conf"
if [ "$(stat -fc %T /sys/fs/cgroup)" != cgroup2fs ]; then
    echo "CgroupPlugin=cgroup/v1" > "$dir/root/etc/slurm/cgroup.conf"
fi

for merged in bin lib sbin; do
    if [ -d "$dir/root/$merged" ]; then cp -a "$dir/root/$merged" "$dir/root/usr"; fi
done
# The packages' install scripts would make these links.
for program in "$dir"/root/usr/sbin/*-wlm; do ln -sr "$program" "${program%-wlm}"; done
mount -t overlay overlay -o "lowerdir=$dir/root/usr:/usr" /usr
mount -t overlay overlay -o "lowerdir=$dir/root/etc:/etc" /etc
mount -t tmpfs -o mode=755 tmpfs /run
mknod /run/gpu0 c 1 3
mknod /run/gpu1 c 1 5

mkdir /run/munge
mungekey --create --keyfile /run/munge/key
munged --force --key-file /run/munge/key --log-file /run/munge/log --seed-file /run/munge/seed
slurmctld
slurmd
for _ in $(seq 120); do
    if [ "$(sinfo --noheader --format %t)" = idle ]; then
        echo ready
        # Until the test closes our input.
        exec cat
    fi
    sleep 1
done
exit 1
