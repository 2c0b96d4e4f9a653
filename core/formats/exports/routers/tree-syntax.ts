import type { TreePolicyOptions } from '../../../model/deployment'
import { InputError } from '../../../model/errors'
import { isPlainWord } from './safe-text'

/** Commands of one platform. A null value goes back to the default. */
export interface TreeSyntax {
  /** The port as a command may name it; undefined if the text could be more than a name. */
  portName(text: string): string | undefined
  /** In steps of 4096, from 0 to 15. */
  priority(step: number | null): string[]
  /** `device` is the switch's number in the topology. */
  cost(port: string, cost: number | null, device: number): string[]
  /** Where there is no default to go back to: saves the port's cost for the rollback. */
  keepCost?(port: string, device: number): string[]
  /** What the commands apply to, and how to see the result. */
  scope: string
  show: string
}

/** The digit keeps out keywords such as "all" and "range". */
function numberedPort(text: string): string | undefined {
  const name = text.replace(/^([A-Za-z-]+) (?=\d)/, '$1')
  return isPlainWord(name) && /^[A-Za-z].*\d/.test(name) ? name : undefined
}

function cisco({ vlan = 1 }: TreePolicyOptions): TreeSyntax {
  const setting = (name: string, value: number | null): string =>
    value === null
      ? `no spanning-tree vlan ${vlan} ${name}`
      : `spanning-tree vlan ${vlan} ${name} ${value}`
  return {
    portName: numberedPort,
    priority: (step) => [setting('priority', step === null ? null : 4096 * step)],
    cost: (port, cost) => [`interface ${port}`, ` ${setting('cost', cost)}`, 'exit'],
    scope: `VLAN ${vlan} under PVST+ or Rapid PVST+`,
    show: `show spanning-tree vlan ${vlan}`
  }
}

function junos({ vlan }: TreePolicyOptions): TreeSyntax {
  const protocol = vlan === undefined ? 'protocols rstp' : `protocols vstp vlan ${vlan}`
  const setting = (name: string, value: string | number | null): string[] => [
    value === null ? `delete ${protocol} ${name}` : `set ${protocol} ${name} ${value}`
  ]
  return {
    portName: numberedPort,
    priority: (step) => setting('bridge-priority', step === null ? null : `${4 * step}k`),
    cost: (port, cost) => setting(`interface ${port} cost`, cost),
    scope: vlan === undefined ? 'RSTP' : `VLAN ${vlan} under VSTP`,
    show: 'show spanning-tree interface'
  }
}

function linuxBridge({ bridge = 'br0', vlan, platform }: TreePolicyOptions): string {
  if (!isPlainWord(bridge)) throw new InputError(`${JSON.stringify(bridge)} is not a bridge name`)
  if (vlan !== undefined)
    throw new InputError(`${platform} has no tree for each VLAN; leave the VLAN out`)
  return bridge
}

function mstpd(options: TreePolicyOptions): TreeSyntax {
  const bridge = linuxBridge(options)
  return {
    portName: (text) => (isPlainWord(text) ? text : undefined),
    priority: (step) => [`mstpctl settreeprio ${bridge} 0 ${step ?? 8}`],
    cost: (port, cost) => [`mstpctl setportpathcost ${bridge} ${port} ${cost ?? 0}`],
    scope: `the bridge ${bridge} under STP or RSTP`,
    show: `mstpctl showport ${bridge}`
  }
}

/** No command brings an automatic cost back, so it is kept in /run, which lasts as long as the setting. */
function iproute2(options: TreePolicyOptions): TreeSyntax {
  const bridge = linuxBridge(options)
  const fileOf = (port: string, device: number): string => `/run/hedgerow-cost.${device}.${port}`
  return {
    portName: (text) => (/^[A-Za-z\d][\w.-]{0,14}$/.test(text) ? text : undefined),
    priority: (step) => [`ip link set dev ${bridge} type bridge priority ${4096 * (step ?? 8)}`],
    keepCost(port, device) {
      const file = fileOf(port, device)
      return [`[ -e ${file} ] || cat /sys/class/net/${port}/brport/path_cost >${file}`]
    },
    cost(port, cost, device) {
      const [command, file] = [
        `ip link set dev ${port} type bridge_slave cost`,
        fileOf(port, device)
      ]
      return [cost === null ? `${command} "$(cat ${file})" && rm ${file}` : `${command} ${cost}`]
    },
    scope: `the kernel's own STP on the bridge ${bridge} (stp_state 1)`,
    show: 'bridge link show'
  }
}

export const TREE_SYNTAX: Record<
  TreePolicyOptions['platform'],
  (options: TreePolicyOptions) => TreeSyntax
> = { cisco, junos, mstpd, iproute2 }
